# Chapters 1 to 6, in the plan of the Italian course (docs/plans.md). Moodle marks all of it:
#   learnable assign italian-quiz.yml --quiz --out quiz
format: 1
language: it
title:
  en: "Quiz: from PAC bounds to the VC dimension"
  it: "Quiz: dai bound PAC alla dimensione VC"
  zh: "测验：从 PAC 界到 VC 维"
feedback: solutions
exercises:
  - id: ex-01-counting
    points: 2
  - id: ex-02-overfit
    points: 3
  - id: ex-03-filter
    points: 4
  - id: ex-03-polynomial
    points: 2
  - id: ex-05-claims
    parts: [a, b]
    points: 2
  - id: ex-06-quantifiers
    parts: [a, b, c, d]
    points: 4
  - id: ex-06-origin
    parts: [a]
    points: 3
