# Chapters 3 and 5 to 8, in the graduate plan (docs/plans.md).
format: 1
title:
  en: "Homework 1: uniform convergence"
  it: "Compito 1: convergenza uniforme"
  zh: "作业 1：一致收敛"
hints: yes
feedback: solutions
exercises:
  - id: ex-03-average
    points: 4
  - id: ex-05-noise
    points: 5
  - id: ex-06-multiples
    points: 7
  - id: ex-07-pooling
    points: 5
  - id: ex-08-budget
    points: 5
