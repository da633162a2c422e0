# Chapters 8 and 9, in the plan for eight weeks (docs/plans.md).
format: 1
title:
  en: "Homework 4: the VC bound at work"
  it: "Compito 4: il bound VC all’opera"
  zh: "作业 4：VC 界的应用"
hints: yes
feedback: solutions
exercises:
  - id: ex-08-intervals
    points: {a: 2, b: 1}
  - id: ex-08-deal
    points: {a: 2, b: 1}
  - id: ex-08-ghost
    points: {a: 1, b: 1, c: 3}
  - id: ex-09-budgets
    points: {a: 2, b: 1}
  - id: ex-09-srm
    points: {a: 2, b: 1}
  - id: ex-09-layers
    points: {a: 2, b: 1}
