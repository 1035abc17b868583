:- module(clpfd, []).
