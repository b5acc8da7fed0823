// Draws a letter or a resume. Every word arrives as JSON, so none of it can be read as markup.
#let source = json(bytes(sys.inputs.document))
#let look = json(bytes(sys.inputs.look))

#set document(title: source.title, author: source.author, date: none)
#set page(width: look.width * 1pt, height: look.height * 1pt, margin: look.margin * 1pt)
// Ligatures and hyphenation would hide words from a search.
#set text(
  font: (if look.typeface == "serif" { "Libertinus Serif" } else { "Source Sans Pro" }),
  lang: "en",
  ligatures: false,
  hyphenate: false,
)
#set par(leading: 0pt, spacing: 0pt)
#set block(spacing: 0pt)

// "on-call" broken at its hyphen reads back as "oncall"; a run wider than the page must break.
#show regex("\\S+[-–—/]\\S+"): box
#show regex("[!-~]{80,}"): it => it.text.clusters().chunks(8).map(part => box(part.join())).join()

// Each line is exactly `line_height` tall, as in the Word file.
#let styled(style, body) = text(
  size: style.size * 1pt,
  top-edge: (style.line_height / 2 + style.size * 0.3) * 1pt,
  bottom-edge: (style.size * 0.3 - style.line_height / 2) * 1pt,
  fill: rgb(style.colour),
  weight: if style.bold { "semibold" } else { "regular" },
  body,
)

#let words(item) = for run in item.runs {
  let body = if run.strong { text(weight: "semibold", run.text) } else { run.text }
  if item.style == "contact" and run.text.trim() != "|" { body = box(body) }
  if run.url == "" { body } else { link(run.url, body) }
}

#let with-aside(item) = if item.aside == "" { par(words(item)) } else {
  let muted = text.with(size: look.styles.text.size * 1pt, weight: "regular", fill: rgb(look.muted))
  grid(
    columns: (1fr, if item.aside.len() < 60 { auto } else { 40% }),
    column-gutter: 18pt,
    words(item),
    align(right, muted(item.aside)),
  )
}

#let draw(item, next) = {
  let style = look.styles.at(item.style)
  let rule = 0.6pt + rgb(look.rule)
  // An entry with nothing under it must not chain itself to the next one.
  let has-body = item.style == "section" or next not in ("entry", "section", none)
  let frame = block.with(width: 100%, above: style.above * 1pt, sticky: style.keep_with_next and has-body)
  show heading: it => styled(style, it.body)
  if item.style == "section" {
    frame(stroke: (bottom: rule), inset: (bottom: 1pt), heading(words(item)))
  } else if item.style == "date" {
    frame(stroke: (top: rule), inset: (top: 18pt), styled(style, par(words(item))))
  } else {
    frame(styled(style, with-aside(item)))
  }
}

#let draw-list(items) = {
  let style = look.styles.bullet
  let dot = align(left, text(fill: rgb(look.accent), "•"))
  let marker = box(width: look.bullet_indent * 1pt, inset: (left: 2pt), dot)
  block(above: style.above * 1pt, styled(style, list(
    marker: marker,
    body-indent: 0pt,
    spacing: style.above * 1pt,
    ..items.map(item => block(breakable: item.runs.first().text.len() > 600, words(item))),
  )))
}

#{
  let bullets = ()
  for (index, item) in source.blocks.enumerate() {
    let next = source.blocks.at(index + 1, default: (style: none)).style
    if item.style != "bullet" {
      draw(item, next)
    } else {
      bullets.push(item)
      if next != "bullet" {
        draw-list(bullets)
        bullets = ()
      }
    }
  }
}
