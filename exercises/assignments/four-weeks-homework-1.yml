# Chapters 2 and 3, in the plan for four weeks (docs/plans.md).
format: 1
title:
  en: "Homework 1: true error and PAC bounds"
  it: "Compito 1: errore vero e bound PAC"
  zh: "作业 1：真实误差与 PAC 界"
hints: yes
feedback: solutions
exercises:
  - id: ex-02-errors
    points: {a: 1, b: 1, c: 1}
  - id: ex-02-interval
    points: {a: 1, b: 2}
  - id: ex-02-claims
    points: {a: 1, b: 1, c: 1, d: 1, e: 2}
  - id: ex-03-filter
    points: {a: 2, b: 1}
  - id: ex-03-short-rules
    points: {a: 2, b: 1}
  - id: ex-03-flaw
    points: {a: 1, b: 1}
