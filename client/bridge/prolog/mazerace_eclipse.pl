% The little of ECLiPSe that agents written for it commonly use. An agent's own definitions come first.
:- module(mazerace_eclipse,
          [compile/1, lib/1, flush/1, printf/2, printf/3, setval/2, getval/2, incval/1, decval/1, (local)/1]).

:- set_module(base(system)).
:- op(1150, fx, user:(local)).
:- op(1150, fx, user:(export)).
:- meta_predicate compile(:).

% The agent stays in `user`, so it needs no module of its own and exports nothing.
user:term_expansion((:- module(_)), []).
user:term_expansion((:- export(_)), []).

compile(Files) :- consult(Files).

% SWI-Prolog loads its libraries when they are first called.
lib(_).

flush(Stream) :- flush_output(Stream).

printf(Format, Arguments) :- printf(user_output, Format, Arguments).

printf(Stream, Format, Arguments) :-
    atom_chars(Format, Characters),
    ( is_list(Arguments) -> List = Arguments ; List = [Arguments] ),
    print_each(Characters, List, Stream).

print_each([], _, _).
print_each(['%' | Characters], Arguments, Stream) :-
    append(_, [Control | Rest], Characters),
    ( char_type(Control, alpha), \+ char_type(Control, digit) ; Control == '%' ), !,
    print_control(Control, Arguments, Left, Stream),
    print_each(Rest, Left, Stream).
print_each([Character | Rest], Arguments, Stream) :-
    put_char(Stream, Character),
    print_each(Rest, Arguments, Stream).

print_control(n, Arguments, Arguments, Stream) :- !, nl(Stream).
print_control(b, Arguments, Arguments, _) :- !.
print_control('%', Arguments, Arguments, Stream) :- !, put_char(Stream, '%').
print_control(_, [Argument | Left], Left, Stream) :- write(Stream, Argument).

setval(Name, Value) :- nb_setval(Name, Value).
getval(Name, Value) :- nb_getval(Name, Value).
incval(Name) :- getval(Name, Old), New is Old + 1, setval(Name, New).
decval(Name) :- getval(Name, Old), New is Old - 1, setval(Name, New).

local((First, Rest)) :- !, local(First), local(Rest).
local(variable(Name)) :- !, setval(Name, 0).
local(variable(Name, Value)) :- !, setval(Name, Value).
local(_).
