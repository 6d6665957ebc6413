# What students are told, in English. Code stands between backticks.

two-sentences = { $first } { $second }
cases = { $cases ->
    [one] 1 case
   *[other] { $cases } cases
}
cell = ({ $row }, { $col })

## Slips of input and output

slip-spelling = It prints `{ $got }` where `{ $wanted }` is wanted.
slip-extra-output = It prints more than answers: `{ $line }`.
slip-layout = Each answer has to be alone on its line, with no blank line between.
slip-exit-code = It gives every answer, and then exits with code { $code }. A judge takes any code but 0 for a crash.
slip-late-crash = It gives every answer, and then crashes.
slip-reads-file = It reads the file `{ $name }`. A judge does not put the input there.
slip-writes-file = It writes to the file `{ $name }`. A judge does not look for the answers there.
slip-standard-streams = It uses standard input or output, but this problem has named files.
slip-one-case = Given several cases, it answers only one.
slip-answers-terminator = It does not stop at `0 0 0`, which ends the input and is not a case.
slip-reads-count = It takes the first number for a count of cases, but the input has no such line.
slip-needs-terminator = It expects `0 0 0` after the cases, but the input has no such line.
slip-ignores-count = It does not expect the first line, which holds the number of cases.
slip-cells-as-words = It gives the right answers only if there is a space between the cells of a row. The input has none.
slips-hide-nothing = Apart from that, its answers to { cases } are right.

## Other clues

clue-opens-file = It seems to open a file by name, or to do something else that a judge refuses.
clue-prints-nothing = It prints nothing, on any of the files tried.
clue-answer-count = It gives { $answers ->
    [one] 1 answer
   *[other] { $answers } answers
} to { cases }.
clue-endless-output = On a file of { cases }, it prints until a limit stops it.
clue-flaky = It does not do the same every time: it failed { $failed } of { $runs } runs on this one input. Look for an uninitialised value, a clock or a random seed.
clue-endless-recursion = It recurses until its stack is full.
clue-endless-loop = It does not finish in time even on this tiny input.
clue-too-many-cases = It fails on these { cases }, and not with any one of them left out. Case { $wrong } is answered correctly alone. A file can hold { $most } cases.
clue-leak = Case { $wrong } is answered correctly when it comes alone, so something carries over from one case to another.
clue-misread = When it goes through the cells on line { $line }, it sees `{ $seen }`, but the rows are `{ $rows }`.
clue-crash = It stops with { $cause }
clue-sanitizer = A sanitizer finds: { $finding }.
clue-optimisation = It gets this input right at `-O0` and wrong at `-O2`. The usual cause is undefined behaviour.
clue-warning = The compiler warns: { $warning }.
clue-always = It says { $answer } to all of { cases }.
clue-inverted = It says the opposite of the answer to all of { cases }.
clue-ignores-walls = It answers all of { cases } as if the dog could walk through walls.
clue-some-wrong = It gets { $wrong } of { cases } wrong.
clue-one-sided = It gets { $wrong } of { cases } wrong, always with { $given } for { $expected }.
clue-each-has = Each of those has { $trait ->
    [oblong] N ≠ M
    [tall] more rows than columns
    [wide] more columns than rows
    [large] a side of 6 or more
    [first-row] no way to the door that keeps off the first row
    [last-row] no way to the door that keeps off the last row
    [first-column] no way to the door that keeps off the first column
    [last-column] no way to the door that keeps off the last column
    [door-at-edge] the door on the last row or in the last column
    [every-cell] a T that uses every open cell
    [detour] a T longer than the shortest path
    [shortest] a T equal to the shortest path
    [wrong-parity] a T of the wrong parity
    [odd] an odd T
    [even] an even T
   *[door-first] the door above or to the left of the start
}.
clue-no-parity-cut = It is slow on an open board when T has the wrong parity, and that needs no search. Each step changes the chessboard colour, so T minus the distance from S to D has to be even.
clue-no-depth-cut = It is slow even with a small T, when the door is walled in. A path can stop once it has T steps.
clue-no-stop-on-success = It is slow where there are many paths, and one is found at once. Every call can return as soon as one has succeeded.
clue-no-cell-count-cut = It is slow when T is more than there are open cells, and that needs no search. A path of T steps needs T + 1 open cells.
clue-likeness = On { $explained } of its { $failures } wrong answers, it is like { $faults }. That is only a likeness; the cause may be another.
untidy-input = It breaks on { $form ->
    [crlf] CRLF line ends
    [spaces] trailing spaces
   *[end] a missing `0 0 0`
}, which valid input never has but some judges' data does. { $form ->
    [end] Stop at the end of the input too.
   *[other] Read each row as a word, as `scanf("%s")` and `cin >>` do, and not one character or one line at a time.
}

## The walk

walk-accepts = It accepts this walk.
walk-breaks-off = It takes this walk before it fails.
walk-crashes = It crashes at { $cell }, after { $step ->
    [one] 1 step
   *[other] { $step } steps
}.
walk-enters-cell-twice = Step { $step } goes back onto { $cell }, where the dog has already been.
walk-enters-start-again = Step { $step } goes back onto the start.
walk-enters-door-again = It passes through the door, and step { $step } comes back to it.
walk-leaves-board = Step { $step } leaves the board, for { $cell }.
walk-enters-wall = Step { $step } goes into the wall at { $cell }.
walk-not-a-step = Step { $step } jumps to { $cell }, which is not a neighbouring cell.
walk-wrong-length = It has { $step ->
    [one] 1 step
   *[other] { $step } steps
}, but T is { $time }.
walk-misses-door = It ends at { $cell }, which is not the door.
walk-no-walk = It says { $yes }, though its search never comes to the door.
walk-follows = { $step ->
    [0] This path is right, but the program gives it up at the start.
   *[other] This path is right, and the program follows it as far as step { $step }, at { $cell }.
}
walk-refused = There, on line { $line }, { $test }.
walk-never-tried = It leaves that cell on line { $line }, and never steps to { $next }.
walk-not-entered = It never steps from there to { $next }.
walk-never-searches = This path is right, but the program never starts its search.
walk-stopped-before = On line { $line }, { $test }.
walk-loses-success = It follows this path to the door, on time, but that success does not reach its answer.
walk-never-backtracks = Its search never takes a mark back, so it tries only some of the paths. It needs a search that marks a cell on entering it, and removes the mark on leaving.
walk-reversed = It searches from D to S. So here, D is the start and S is the door.
test-is = `{ $code }` is { $truth ->
    [1] true
   *[0] false
}{ $values }
test-values = , with { $values }

## Why there is no patch

no-patch-none-found = No few small edits were found that make it right.
no-patch-needs-rewrite = This kind of search needs a rewrite.
no-patch-out-of-time = The search used up its budget.
no-patch-could-not-build = Its source could not be built with trial edits in it.
no-patch-flaky = It does not fail every time, so no patch could be checked.
no-patch-no-source = It was not given as source.
no-patch-several-files = Patches are only for a program in one file.
no-patch-other-language = Patches are only for C, C++, Java and Python.
no-patch-utf16 = Its source is in UTF-16. Save it as UTF-8.
no-patch-too-large = Its source is too long, or nested too deeply.
no-patch-not-asked = None was asked for.

## Patches

patch-promise = With this, it answers all of { cases } correctly{ $slow ->
    [1] , but it is still too slow
   *[0] {""}
}.
patch-sanitizer = A sanitizer still finds this in it: { $finding }.

## A failure

run-on-case = { $cases ->
    [one] On this maze
   *[other] On case { $case } of a file of { $cases }
}, { $what }.
run-on-file = { $cases ->
    [one] On this maze
   *[other] On a file of { $cases } cases
}, { $what }.
run-wrong-answer = the answer is { $expected }, and it prints `{ $got }`
run-no-answer = the answer is { $expected }, and it prints none
run-exit-code = It ends with the exit code { $code }.
run-signal = { $signal ->
    [memory] It touches memory that is not its own. The usual causes are an index outside an array, and a recursion that is too deep.
    [division] It divides by zero.
    [abort] It is aborted, as by a failed assertion, an exception that is not caught, or an array that has overflowed.
   *[other] The system stops it.
}
run-verdict = { $verdict ->
    [TLE] it takes too long
    [MLE] it uses too much memory
    [OLE] it prints too much
    [RE] it crashes
    [PE] its answers are not one to a line
   *[WA] it prints more after the last answer
}
caption = { $size }, T = { $time }: { $answer }, { $why }
evidence-path = by this path
evidence-door-cut-off = walls cut the door off from the start
evidence-too-far = the door is too far: the shortest path takes { $shortest } steps
evidence-parity = T has the wrong parity: every path to the door has an { $odd ->
    [1] odd
   *[0] even
} length
evidence-too-few-cells = too few usable cells: only { $usable } lie on any way from { $start } to { $door }, so T can be at most { $longest }
evidence-too-few-of-one-colour = too few cells of one colour: steps alternate as on a chessboard, so T can be at most { $longest }
evidence-no-path-of-this-length = no path has exactly this length

## Headings and pages

at-line = Line { $line }: { $text }
possibly-unrelated = { $text } (possibly unrelated)
heading = { $text }:
heading-fault = Likely fault
heading-clues = Clues
heading-past-slips = Apart from its input and output
heading-walk = Its walk
heading-lines = Suspect lines
heading-patch = Patch
heading-apply = To apply it
page-compiler = What the compiler said
page-no-failure = No failure was found on { cases }.
page-source = The program
page-source-cut = Only the first { $lines } lines are shown.
page-failure = { $causes ->
    [one] Where it goes wrong
   *[other] Where it goes wrong: { $number } of { $causes }
}
page-secret = On a secret test, which cannot be shown: { $verdict }.
page-why = Why?
page-cost = Lost in this way: { $parts }.
page-passes-again = When it was run again, it passed. Look for an uninitialised value, a clock or a random seed.
page-input = Input
page-expected = Right output
page-got = Your output
page-title = { $title }: feedback
page-score = { $score } of { $most }
page-not-judged = Not judged
page-nothing-sent = Nothing was submitted.
page-reason = Reason: { $reason }.
page-no-program = No program could be found in what was sent: { $files }.
page-comment = From your teacher
page-judged = Judged:
page-earned = The program earned { $score }.
page-forgiven = With its input and output put right, it would have earned { $score }.
page-unoptimised = With the missing `return` ignored, it would have earned { $score }.
page-undecided = Your teacher has to look at this work before it gets a mark.
note-missing-return = at line { $line } of { $file }, a function can end without `return`, which C++ forbids. The program does reach such an end on the first test that it fails, and passes that test when it is not optimised
page-all-passed = Every test was passed.
hint-full-width = Line { $line } has `{ $mark }`, which is not ASCII. Type `{ $meant }` in its place, with the keyboard set to English.
page-notes = Notes from the judge
stress-found = { $meaning }, found within { cases } and { $minimal ->
    [1] shrunk to
   *[0] shown by
} { $kept }.
stress-outputs =
    Expected: { $expected }
    Got:      { $got }
stress-failure = Failure:  { $failure }
stress-case = Case { $case }, { $picture }
stress-fragile = Fragile: its answers are right, but it needs tidy input.
stress-past-typo = With this one edit it compiles, and what follows is about the program with it:
verdict = { $verdict ->
    [AC] accepted
    [PE] presentation error
    [TLE] time limit exceeded
    [MLE] memory limit exceeded
    [OLE] output limit exceeded
    [RE] run-time error
    [CE] compile error
   *[WA] wrong answer
}

## Marks

points = { $points ->
    [one] 1 point
   *[other] { $points } points
}
change-forgiven = With its input and output put right, it earns { $score }. That costs { points }.
change-unoptimised = With the missing return ignored, it earns { $score }. That costs { points }.
change-set = The teacher set the mark to { $score }.
change-late = The work was late, which costs { points }.
change-added = The teacher added { points }.
change-taken = The teacher took off { points }.
change-clamped = A mark stays between 0 and { $most }.
skill-all = All tests
skill-numbered = Subtask { $number }
skill-of-course = { $name ->
    [shortest] The shortest way to the door, or none
    [many-cases] Many cases in one file
    [not-square] Boards that are not square
    [backtracking] Longer paths, which need backtracking
    [large] The largest boards
    [speed] Speed, on open boards
    [rules] Every rule, on one small maze at a time
   *[together] All of these together
}

## The handout. The page's script fills in what stands between percent signs.

handout-rubric = How it is marked
handout-all-or-nothing = A part earns its points only if every one of its secret tests is passed.
handout-part = Part
handout-points = Points
handout-practice = Practice
handout-intro = These tests are drawn as the secret ones are, but they are not those. Run your program on each one separately. This page checks only your answers: it cannot see a crash, or how long your program takes. So time it yourself on the longest tests. The secret tests are more, and may find a mistake that these miss.
handout-reads = { $way ->
    [named] Your program has to read the file `{ $name }`, and not standard input.
   *[standard] Your program has to read standard input. If it opens a file for that, it scores 0.
}
handout-writes = { $way ->
    [named] It has to write the file `{ $name }`, and not standard output.
   *[standard] It has to write to standard output.
} It may write nothing but `{ $yes }` and `{ $no }`: a prompt scores 0.
handout-step-input = Save a test's input as `{ $name }`, in your program's folder.
handout-step-run = Run your program. In the Command Prompt of Windows, that is `{ $windows }`. In PowerShell, it is `{ $powershell }`. On Linux or macOS, it is `{ $unix }`.
handout-step-output = Drop `{ $name }` on the box, or paste its text.
handout-at-once = Start here
handout-at-once-intro = This input holds the mazes of all the tests below that have one case. If your program gets it right, skip those. If not, they show which parts it still earns.
handout-test = Test { $number } ({ cases })
handout-copy-case = Copy this case
handout-copy-earlier = Copy it with those before it
handout-alone = If your program gets this case right alone, something is left over from an earlier one.
handout-copy = Copy
handout-save = Save
handout-choose = Or choose a file:
handout-copied = Copied
handout-right = Every answer is right.
handout-empty = The output is empty. Did the program read the input, and end?
handout-too-large = That is far too long to be the answers.
handout-count = Answers found: %answers%. Cases: %cases%. Each case needs one.
handout-apart = Apart from that, every answer is right.
handout-wrong = Wrong answers: %wrong% of %cases%. The smallest maze among them is case %case%. You printed %got%.

## The statement, in Markdown. Formulas stand between dollar signs.

statement-title = Tempter of the Bone
statement-input = { $opening } a line of three integers $N$, $M$ and $T$ ({ $bounds }). Then come $N$ lines of $M$ characters: `{ $floor }` is floor, `{ $wall }` is a wall, `{ $start }` is the start and `{ $door }` is the door. Every maze has exactly one `{ $start }` and exactly one `{ $door }`.
statement-one-case = The input holds one case. It begins with
statement-many-cases = The input holds between $1$ and ${ $cases }$ cases. Each begins with
statement-counted-cases = The first line holds the number of cases, $C$ ({ $count }). Each case begins with
statement-terminator = The line `0 0 0` ends the input, and is not a case.
statement-end-of-file = The cases go on to the end of the input.
statement-input-file = Read from the file `{ $name }`, and not from standard input.
statement-output-file = Write to the file `{ $name }`, and not to standard output.
statement-one-answer = { $story ->
    [built-in] Print one line: `{ $yes }` if the dog can escape, and `{ $no }` if it cannot.
   *[own] Print one line: `{ $yes }` if a path leads from `{ $start }` to `{ $door }` in exactly $T$ steps without entering any cell twice, and `{ $no }` if none does.
}
statement-many-answers = { $story ->
    [built-in] For each case print one line: `{ $yes }` if the dog can escape, and `{ $no }` if it cannot.
   *[own] For each case print one line: `{ $yes }` if a path leads from `{ $start }` to `{ $door }` in exactly $T$ steps without entering any cell twice, and `{ $no }` if none does.
}
statement-and = {" "}and{" "}
statement-subtasks = A subtask earns its points only if all of its tests are passed. The sample earns none.
statement-subtask = Subtask { $number } ({ $points } points): { $bounds }.
statement-guarantee = { $solution ->
    [frontier] No test is full of the largest boards: on each, a solution whose cost depends only on the walls and the size takes at most { $cells } steps.
   *[search] The tests leave out the hardest valid inputs: on each, a depth-first search with suitable pruning enters at most { $cells } cells.
}
statement-max-cases = at most ${ $cases }$ cases
statement-only-case = one case
statement-no-walls = no walls
statement-walls = walls on { $share } of the cells, rounded to the nearest cell
statement-sample-yes = Case { $number }: this path has exactly ${ $time }$ steps. The numbers show their order.
statement-sample-no = Case { $number }: no path from the start to the door has exactly ${ $time }$ steps.
statement-input-heading = Input
statement-output-heading = Output
statement-subtasks-heading = Subtasks
statement-sample-heading = Sample
statement-sample-input-heading = Sample input
statement-sample-output-heading = Sample output
statement-note-heading = Note on the sample
statement-limits = Time limit: { $seconds } s. Memory limit: { $mebibytes } MiB.
statement-language-limits =
    ## Limits

    The limits are for each test. When tempter judges, some languages get more.

    | Language | CPU time | Memory |
    |---|--:|--:|

## The editorial.

editorial-title = { $title }: editorial
editorial-introduction = We need a path of exactly $T$ steps that enters no cell twice. The shortest path does not tell whether there is one, so a breadth-first search is wrong. Use a depth-first search (DFS) with backtracking: mark a cell on entering it, try each neighbour, and remove the mark on leaving. There are very many paths, so the search needs pruning.
editorial-whole-problem = The solution
editorial-idea = { $solution ->
    [no-parity] Backtracking is enough here. Stop a path when it reaches the door, or when the Manhattan distance to the door is more than the steps that are left. Stop the whole search at the first success.
    [plain] Colour the maze like a chessboard. Every step changes the colour, so $T$ must have the parity of the Manhattan distance from the start to the door. If it does not, answer at once. Otherwise, search.
    [textbook] Test parity first: on a chessboard every step changes the colour. A path of $T$ steps also needs $T + 1$ open cells, so count them. In the search, stop at the door, and where the Manhattan distance to it is more than the steps that are left.
    [frontier] Use a dynamic programme over a frontier, the plug DP. Decide the cells in reading order. At most $M + 1$ edges of the path cross the line between the decided cells and the rest. Pieces of a path cannot cross, so their ends on that line nest like brackets, and at most two more lead back to the start or the door. That pattern is the state. For each state, keep the set of possible lengths in one 64-bit word. There are under $4 \cdot 4^M$ states, and under 10,000 for $M = 8$. With $S$ states a case takes $O(N M^2 S)$ time and $O(4^M)$ memory, whatever the walls and $T$ are.
   *[pruned] Test parity and the number of open cells first. Then, at each cell of the search, flood-fill the cells that are still free. They must include the door. Steps alternate between the two colours of a chessboard, so they must also include enough cells of each colour for the steps that are left.
}
editorial-guarantee = This solution does not pass every valid input in time. The data guarantees that it takes at most { $cells } steps on each test, in any order of the four directions.
editorial-every-input = A solution with a bound on every input
editorial-too-slow = { $solution ->
    [no-parity] A DFS without the parity test. If $T$ has the wrong parity on an open board, it tries every path.
    [plain] A DFS with only the parity test. It tries every path, even if $T$ is more than the number of open cells.
    [textbook] A DFS that prunes only by parity, distance and the number of cells. It does not see that the door is cut off, or that one colour has too few cells.
    [frontier] The plug DP. It pays for every large board, even for one that a DFS answers at once.
   *[pruned] A DFS with a flood fill. Some mazes pass all of its tests, and still have no path.
}
editorial-too-slow-heading = What times out:
editorial-proof = On one test it enters over { $cells } cells.
editorial-yes-example = Here is a path for $T = { $time }$. The numbers show the order of the steps.
editorial-no-example = { $solution ->
    [no-parity] Here $T = { $time }$. The door is near enough, but the search tries every path, and none has this length.
    [plain] Here $T = { $time }$, which has the wrong parity. No search is needed.
    [textbook] Here $T = { $time }$, but there are too few open cells. No search is needed.
    [frontier] Here $T = { $time }$. A flood fill finds enough cells of each colour, and still no path has this length.
   *[pruned] Here $T = { $time }$. The first flood fill does not reach the door, so the search ends at once.
}
editorial-mistakes =
    ## Common mistakes

    - The start is not marked, or a path goes on through the door.
    - A mark is not removed, or a cell is skipped because another path reached it at the same second.
    - The parity test takes the remainder of a negative number.
editorial-source = Source
