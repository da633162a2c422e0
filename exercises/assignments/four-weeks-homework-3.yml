# Chapters 6 and 7, in the plan for four weeks (docs/plans.md).
format: 1
title:
  en: "Homework 3: VC dimension and growth"
  it: "Compito 3: dimensione VC e funzione di crescita"
  zh: "作业 3：VC 维与生长函数"
hints: yes
feedback: solutions
exercises:
  - id: ex-06-listed
    points: {a: 1, b: 1, c: 2}
  - id: ex-06-pass-marks
    points: {a: 1, b: 2, c: 3}
  - id: ex-07-largest
    points: {a: 1, b: 1}
  - id: ex-07-arcs
    points: {a: 2, b: 1, c: 1}
  - id: ex-07-possible
    points: {a: 1, b: 1, c: 2}
