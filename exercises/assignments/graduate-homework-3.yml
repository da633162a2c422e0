# Chapters 14 and 15, in the graduate plan (docs/plans.md).
format: 1
title:
  en: "Homework 3: mistake bounds and margins"
  it: "Compito 3: bound sul numero di errori e margini"
  zh: "作业 3：错误界与间隔"
hints: yes
feedback: solutions
exercises:
  - id: ex-14-dimension
    points: 5
  - id: ex-14-random
    points: 6
  - id: ex-15-step
    points: 3
  - id: ex-15-sparse
    points: 5
  - id: ex-15-maximum
    points: 6
