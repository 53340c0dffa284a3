% A mazerace agent. Race it with: mazerace connect URL --prolog bot.pl
% A square is square(X, Y, Status); X grows east, and Y grows south. Whatever it writes is its log.

% choose(+Squares, +Exit, -Square): picks one of the new squares next to the agent.
choose([Square | _], _Exit, Square).  % YOUR IDEA HERE. To begin with: which is nearest to the exit?

maze(File, Path) :-
    controller:read_maze(File, Entrance, Exit),
    explore([Entrance], Exit, Trail),
    reverse(Trail, Path),
    controller:exit(Path).

% explore(+Trail, +Exit, -WholeTrail): a trail leads from here back to the entrance.
explore(Trail, _, Trail) :-
    controller:my_state(square(_, _, exit), _), !.
explore(Trail, Exit, WholeTrail) :-
    controller:sense(North, South, West, East),
    include(is_new, [North, South, West, East], Squares),
    choose(Squares, Exit, Square), !,
    controller:move(Square),
    explore([Square | Trail], Exit, WholeTrail).
explore([_, Previous | Trail], Exit, WholeTrail) :-  % A dead end: go back.
    controller:move(Previous),
    explore([Previous | Trail], Exit, WholeTrail).

is_new(square(_, _, Status)) :- memberchk(Status, [unknown, exit]).
