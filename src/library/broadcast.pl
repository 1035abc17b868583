% Passing a message to whoever listens for it.

:- module(broadcast,
          [listen/2, listen/3, listening/3, unlisten/1, unlisten/2, unlisten/3, broadcast/1, broadcast_request/1]).

:- meta_predicate listen(+, :), listen(+, +, :), unlisten(+, +, :).

:- dynamic listener/3.

%! listen(+Template, :Goal): Have Goal run for each message that unifies with Template; the listener is its module.
listen(Template, Qualified) :- strip_module(Qualified, Module, _), listen(Module, Template, Qualified).

%! listen(+Listener, +Template, :Goal): The same, in the name of Listener.
listen(Listener, Template, Goal) :-
    (   listener(Heard, Known, Run), Known-Heard-Run =@= Listener-Template-Goal
    ->  true
    ;   assertz(listener(Template, Listener, Goal))
    ).

%! listening(?Listener, ?Template, ?Goal): Listener listens for Template with Goal.
listening(Listener, Template, Goal) :- listener(Template, Listener, Goal).

%! unlisten(+Listener): Listener stops listening.
unlisten(Listener) :- retractall(listener(_, Listener, _)).

%! unlisten(+Listener, +Template): Listener stops listening for Template.
unlisten(Listener, Template) :- retractall(listener(Template, Listener, _)).

%! unlisten(+Listener, +Template, :Goal): Listener stops listening for Template with Goal.
unlisten(Listener, Template, Goal) :- retractall(listener(Template, Listener, Goal)).

%! broadcast(+Message): Run the goal of everyone who listens for Message, for all its solutions.
broadcast(Message) :- forall(broadcast_request(Message), true).

%! broadcast_request(?Message): The solutions of the goals that listen for Message.
broadcast_request(Message) :- listener(Message, _, Goal), call(Goal).
