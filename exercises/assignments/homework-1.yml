# Chapters 2 to 5. Every setting is explained in docs/teaching.md.
format: 1
title:
  en: "Homework 1: learning with a finite class"
  it: "Compito 1: apprendere con una classe finita"
  zh: "作业 1：有限假设空间上的学习"
due: 2027-03-15 23:59
late:
  percent_per_day: 10
  grace_minutes: 15
instructions:
  en: You may discuss the ideas, but write your own answers.
  it: Puoi discutere le idee con altri, ma scrivi le risposte in autonomia.
  zh: 可以讨论思路，但须独立写出答案。
exercises:
  - id: ex-02-interval
    points: 2
  - id: ex-03-filter
    points: 4
  - id: ex-03-short-rules
    points: 4
  - id: ex-03-teacher
    points: {a: 2, b: 3}
  - id: ex-04-two-bounds
    points: 3
  - id: ex-05-certificate
    points: 2
