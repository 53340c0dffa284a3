% Loads an agent, calls its maze/2, and says why if that did not end the run.
:- module(mazerace_agent, []).

:- set_module(base(system)).
:- dynamic load_error/0.

% An agent may load the controller that it was written against, under any path. It gets ours.
user:prolog_load_file(_:File, _) :-
    mazerace_agent:is_controller(File).

is_controller(File) :-
    ground(File),
    ( File = library(Path) -> true ; Path = File ),
    format(atom(Text), '~w', [Path]),
    file_base_name(Text, Base),
    file_name_extension(Stem, _, Base),
    downcase_atom(Stem, Name),
    memberchk(Name, [controller, mazecontroller, maze_controller, 'maze-controller']).

user:message_hook(_, error, _) :-
    prolog_load_context(source, _),
    assertz(mazerace_agent:load_error),
    fail.

main :-
    mazerace_link:open_link,
    add_import_module(user, controller, end),
    add_import_module(user, mazerace_eclipse, end),
    current_prolog_flag(argv, Arguments),
    last(Arguments, File),
    catch(play(File, Reason), Error, explain(Error, Reason)),
    ( mazerace_link:run_is_over -> true ; resign(Reason) ),
    halt(0).

play(File, Reason) :-
    % From a stream, so that the agent's own file is loaded whatever it is called.
    absolute_file_name(File, Path),
    setup_call_cleanup(open(Path, read, Source, [encoding(utf8)]),
                       load_files(user:Path, [stream(Source)]),
                       close(Source)),
    ( source_file_property(Path, module(Module)) -> true ; Module = user ),
    (   mazerace_link:run_is_over -> true
    ;   \+ current_predicate(Module:maze/2) -> Reason = "It has no maze/2. Define maze(MazeFile, Path)."
    ;   Module:maze(maze, _) -> Reason = "maze/2 succeeded without a controller:exit(Path) that was accepted."
    ;   Reason = "maze/2 failed."
    ).

explain(Error, "It raised an exception. Look for it at the end of its log.") :-
    ( Error = error(_, _) -> print_message(error, Error) ; print_message(error, unhandled_exception(Error)) ).

resign(Reason) :-
    ( load_error -> Loading = " Its file has errors: mend those in its log first." ; Loading = "" ),
    ( mazerace_link:refusal(Why) -> string_concat(" Its last action was refused: ", Why, Last) ; Last = "" ),
    atomics_to_string([Reason, Loading, Last], Whole),
    ( sub_string(Whole, 0, 300, _, Told) -> true ; Told = Whole ),
    split_string(Told, "\"", "", Parts),
    atomic_list_concat(Parts, '\\"', Escaped),
    mazerace_link:ask('"type":"resign","reason":"~w"', [Escaped], _).
