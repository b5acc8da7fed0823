#let p = json(bytes(sys.inputs.person))
#set page(paper: "a5", flipped: true, margin: 1.3cm, numbering: "1")
#set text(9pt, hyphenate: true)
#set par(justify: true)
#align(center)[#text(20pt, p.name) \ #p.email #h(1em) #p.phone]
#columns(2)[
  = Profile
  #p.summary
  = Experience
  #for r in p.roles [
    *#r.title* #h(1fr) #r.years \ _#(r.employer)_
    #list(..r.bullets)
  ]
  = Education
  *#p.degree* #h(1fr) #p.graduated \ _#(p.school)_
  = Skills
  #p.skills.join(", ")
]
