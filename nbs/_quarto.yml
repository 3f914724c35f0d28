project:
  type: website
  output-dir: _docs

format:
  html:
    theme: default
    css: styles.css
    toc: true
    # Browsers draw MathML themselves, so the site needs no script from elsewhere.
    html-math-method: mathml
    code-overflow: scroll
    grid:
      body-width: 980px

website:
  title: cflit
  search: true
  page-navigation: true
  sidebar:
    style: docked
    collapse-level: 2
    contents:
      - index.ipynb
