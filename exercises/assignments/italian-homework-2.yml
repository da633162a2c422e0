# Chapters 4 and 5, in the plan of the Italian course (docs/plans.md).
format: 1
language: it
title:
  en: "Homework 2: Occam's razor and agnostic learning"
  it: "Compito 2: rasoio di Occam e apprendimento agnostico"
  zh: "作业 2：奥卡姆剃刀与不可知学习"
hints: yes
feedback: solutions
exercises:
  - id: ex-04-by-hand
    points: 2
  - id: ex-04-two-bounds
    points: 3
  - id: ex-04-tests
    points: 3
  - id: ex-04-claims
    points: 6
  - id: ex-05-certificate
    points: 3
  - id: ex-05-leaderboard
    points: 3
