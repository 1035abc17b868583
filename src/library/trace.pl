:- module(trace, []).
