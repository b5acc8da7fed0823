#let p = json(bytes(sys.inputs.person))
#set page(margin: 1.8cm)
#set text(10pt)
#show heading: it => [#text(11pt, blue, it.body) #box(width: 1fr, line(length: 100%))]
#text(20pt, p.name) #h(1fr) #link("mailto:" + p.email)[Email me] · #p.phone

= Experience
#for r in p.roles {
  grid(
    columns: (1fr, 2.2cm), gutter: 1em,
    [*#r.employer* — #r.title #list(marker: [→], indent: 1em, ..r.bullets)],
    align(right, text(gray.darken(40%))[#r.months \ #r.place]),
  )
}
= Education
#grid(columns: (1fr, 2.2cm), [*#p.school* \ #p.degree], align(right, str(p.graduated)))
= Skills
#p.skills.join(", ")
