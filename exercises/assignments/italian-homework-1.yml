# Chapters 1 to 3, in the plan of the Italian course (docs/plans.md).
format: 1
language: it
title:
  en: "Homework 1: No Free Lunch, true error and PAC bounds"
  it: "Compito 1: No Free Lunch, errore vero e bound PAC"
  zh: "作业 1：没有免费的午餐、真实误差与 PAC 界"
hints: yes
feedback: solutions
exercises:
  - id: ex-01-weights
    points: 3
  - id: ex-01-claims
    points: 6
  - id: ex-02-errors
    points: 3
  - id: ex-02-interval
    points: 2
  - id: ex-03-short-rules
    points: 3
  - id: ex-03-flaw
    points: 3
