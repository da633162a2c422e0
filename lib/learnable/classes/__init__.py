"""Hypothesis classes: their dichotomies, witnesses, growth functions and VC dimensions, found exactly.

>>> H = HalfSpaces(2)
>>> H.growth(4), H.vc_dimension, H.vc_dimension.status
(14, 3, 'theorem')
>>> H.missing([(0, 0), (1, 1), (2, 2)])
(0, 1, 0)
"""

from learnable.classes.base import Hypothesis, HypothesisClass
from learnable.classes.boolean import Conjunctions, DecisionLists, DepthTwoTrees, Parities, cube
from learnable.classes.convex import Boxes, ConvexPolygons, ConvexSets
from learnable.classes.finite import FiniteClass, from_predicate, from_sets, from_table
from learnable.classes.gates import ThresholdNetwork, pointwise, pointwise_and, pointwise_or
from learnable.classes.line import Intervals, PolynomialSigns, Sine, Thresholds
from learnable.classes.linear import Discs, HalfSpaces
from learnable.classes.operations import from_features, intersection, restrict, signed, union, xor
from learnable.classes.results import Count, Dichotomies, TooLarge

__all__ = [
    "Boxes",
    "Conjunctions",
    "ConvexPolygons",
    "ConvexSets",
    "Count",
    "DecisionLists",
    "DepthTwoTrees",
    "Dichotomies",
    "Discs",
    "FiniteClass",
    "HalfSpaces",
    "Hypothesis",
    "HypothesisClass",
    "Intervals",
    "Parities",
    "PolynomialSigns",
    "Sine",
    "ThresholdNetwork",
    "Thresholds",
    "TooLarge",
    "cube",
    "from_features",
    "from_predicate",
    "from_sets",
    "from_table",
    "intersection",
    "pointwise",
    "pointwise_and",
    "pointwise_or",
    "restrict",
    "signed",
    "union",
    "xor",
]
