# Chapters 1 to 3, in the plan for eight weeks (docs/plans.md).
format: 1
title:
  en: "Homework 1: from no free lunch to PAC"
  it: "Compito 1: dal No Free Lunch all’apprendimento PAC"
  zh: "作业 1：从没有免费的午餐到 PAC 学习"
hints: yes
feedback: solutions
exercises:
  - id: ex-01-counting
    points: {a: 1, b: 1}
  - id: ex-01-memory
    points: {a: 2, b: 1}
  - id: ex-02-interval
    points: {a: 1, b: 1}
  - id: ex-02-flaw
    points: {a: 1, b: 1, c: 1}
  - id: ex-03-filter
    points: {a: 1, b: 1}
  - id: ex-03-bits
    points: {a: 2, b: 1}
  - id: ex-03-teacher
    points: {a: 2, b: 3}
