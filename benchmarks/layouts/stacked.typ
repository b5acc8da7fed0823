#let p = json(bytes(sys.inputs.person))
#set page(margin: 3.2cm, footer: context [#p.name #h(1fr) #counter(page).display()])
#set text(12pt, hyphenate: true)
#set par(justify: true)
#set list(marker: [‣])
#show heading: it => smallcaps(text(weight: "regular", it))
#text(24pt, p.name) \ #p.headline \ #p.email / #p.phone / #p.place
= Education
#p.school \ #p.degree \ #p.graduated
= Relevant Experience
#for r in p.roles [
  #r.employer \ *#r.title* \ #r.months · #r.place
  #list(..r.bullets)
]
= Technical Skills
#grid(columns: (1fr,) * 3, row-gutter: 8pt, ..p.skills)
