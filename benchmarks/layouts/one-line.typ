#let p = json(bytes(sys.inputs.person))
#set page(margin: 2.5cm, header: align(right, text(8pt)[Curriculum Vitae – #p.name]))
#set text(11pt, hyphenate: true)
#set par(justify: true, leading: 0.9em)
#set heading(numbering: "1.")
#align(center, text(16pt, weight: "bold", p.name))
#grid(columns: (auto, 1fr), gutter: 8pt, [Address:], p.place, [Telephone:], p.phone, [Email:], p.email)
= Employment
#for r in p.roles [
  #r.months: *#r.title*, #r.employer, #r.place.
  #enum(numbering: "(a)", ..r.bullets)
]
= Education
#p.graduated: *#p.degree*, #p.school.
= Skills
#p.skills.join(", ").
