#let p = json(bytes(sys.inputs.person))
#set page(paper: "us-letter", margin: 1.5cm)
#set text(10pt)
#show heading: it => block(fill: black, width: 100%, inset: 4pt, text(white, 10pt, upper(it.body)))
#grid(columns: (1fr, auto), text(22pt, strong(p.name)), align(right)[#p.phone \ #p.email])
= Summary
#p.summary
= Work
#for r in p.roles [
  #grid(columns: (1fr,) * 3, align: (left, center, right), strong(r.title), strong(r.employer), r.months)
  #list(marker: box(square(size: 3pt, fill: black), baseline: 2pt), ..r.bullets)
]
= Education and Training
#grid(columns: (1fr,) * 3, align: (left, center, right), p.degree, p.school, str(p.graduated))
= Tools
#p.skills.join(" | ")
