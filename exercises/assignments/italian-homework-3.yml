# Chapters 6 and 9, in the plan of the Italian course (docs/plans.md).
format: 1
language: it
title:
  en: "Homework 3: VC dimension, SRM and networks"
  it: "Compito 3: dimensione VC, SRM e reti"
  zh: "作业 3：VC 维、SRM 与神经网络"
hints: yes
feedback: solutions
exercises:
  - id: ex-06-pass-marks
    points: 5
  - id: ex-06-flaw
    points: 4
  - id: ex-09-budgets
    parts: [a]
    points: 2
  - id: ex-09-features
    points: 3
  - id: ex-09-srm
    points: 3
  - id: ex-09-layers
    points: 3
