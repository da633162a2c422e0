# Chapters 4 and 5, in the plan for eight weeks (docs/plans.md).
format: 1
title:
  en: "Homework 2: Occam and agnostic learning"
  it: "Compito 2: Occam e apprendimento agnostico"
  zh: "作业 2：奥卡姆剃刀与不可知学习"
hints: yes
feedback: solutions
exercises:
  - id: ex-04-by-hand
    points: {a: 1, b: 1}
  - id: ex-04-two-bounds
    points: {a: 1, b: 1, c: 1}
  - id: ex-04-no-list
    points: {a: 2, b: 2}
  - id: ex-05-certificate
    points: {a: 1, b: 1}
  - id: ex-05-stumps
    points: {a: 2, b: 1}
  - id: ex-05-costs
    points: {a: 2, b: 3, c: 1}
