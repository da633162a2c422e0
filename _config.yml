title: Learnable
author: the Learnable authors
copyright: "2026"
# To take only some chapters (docs/course.md):
# chapters: 2, 3, 5-8, 10
# To build it in Italian or in Chinese, or as one site with all three (docs/translating.md):
# language: it
exclude_patterns: [.venv, .git, node_modules]

# Where Binder finds the course. Left empty, it is taken from GitHub Actions or from a public git remote.
repository:
  url: ""
  branch: HEAD

launch_buttons:
  binderhub_url: https://mybinder.org

# The extension executes the text notebooks itself; this mode is for any .ipynb page that you add.
execute:
  execute_notebooks: cache
  stderr_output: warn

parse:
  myst_enable_extensions: [colon_fence, deflist, dollarmath, attrs_inline]

html:
  use_multitoc_numbering: false

latex:
  use_jupyterbook_latex: false

bibtex_bibfiles: [references.bib]

# The release of Learnable that this text was made for. Later ones run it too, and `learnable update` renews it.
made_for: 0.2.0

sphinx:
  recursive_update: true
  extra_extensions:
    - sphinx.ext.mathjax
    - sphinx_proof
    - sphinx_exercise
    - learnable_course.extension
  config:
    language: en
    # A page here that is missing from _toc.yml fails the build.
    include_patterns: ["chapters/**", "exercises/*.md", "solutions/*.md"]
    bibtex_reference_style: author_year
    bibtex_default_style: plain
    nb_code_prompt_show: code
    nb_code_prompt_hide: hide the code
    numfig_format:
      figure: Figure %s
    # One counter, so that Definition 3.1 is followed by Theorem 3.2.
    prf_realtyp_to_countertyp:
      algorithm: theorem
      corollary: theorem
      definition: theorem
      example: theorem
      lemma: theorem
      proposition: theorem
      remark: theorem
    html_theme_options:
      # Without this the theme shows two search bars and a dead phone menu.
      navbar_persistent: []
      use_fullscreen_button: false
      pygments_light_style: a11y-high-contrast-light
      pygments_dark_style: a11y-high-contrast-dark
