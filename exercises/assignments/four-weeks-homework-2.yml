# Chapter 5, in the plan for four weeks (docs/plans.md).
format: 1
title:
  en: "Homework 2: when nothing fits"
  it: "Compito 2: quando nessuna ipotesi è consistente"
  zh: "作业 2：没有一致假设的情形"
hints: yes
feedback: solutions
exercises:
  - id: ex-05-certificate
    points: {a: 1, b: 2}
  - id: ex-05-leaderboard
    points: {a: 1, b: 2, c: 2}
  - id: ex-05-stumps
    points: {a: 2, b: 2}
  - id: ex-05-copies
    points: {a: 1, b: 1, c: 2}
  - id: ex-05-variance
    points: {a: 1, b: 2, c: 1}
