# What students are told, in Simplified Chinese. It is model-written. Code stands between backticks.

two-sentences = { $first }{ $second }
cases = { $cases } 组数据
cell = ({ $row }, { $col })

## Slips of input and output

slip-spelling = 程序输出了 `{ $got }`，应当输出 `{ $wanted }`。
slip-extra-output = 程序输出了答案以外的内容：`{ $line }`。
slip-layout = 每个答案要单独占一行，中间不能有空行。
slip-exit-code = 程序给出了全部答案，但退出码是 { $code }。评测机把 0 以外的退出码都当作运行错误。
slip-late-crash = 程序给出了全部答案，随后崩溃。
slip-reads-file = 程序从文件 `{ $name }` 读入，但评测机不会把输入放在那里。
slip-writes-file = 程序输出到文件 `{ $name }`，但评测机不会到那里找答案。
slip-standard-streams = 程序使用了标准输入或标准输出，但本题要求读写指定的文件。
slip-one-case = 输入有多组数据时，程序只回答一组。
slip-answers-terminator = 程序没有在 `0 0 0` 处停下。这一行表示输入结束，不是一组数据。
slip-reads-count = 程序把第一个数当成了数据组数，但输入里没有这一行。
slip-needs-terminator = 程序认为最后有一行 `0 0 0`，但输入里没有这一行。
slip-ignores-count = 输入的第一行是数据组数，程序没有读这一行。
slip-cells-as-words = 只有在一行的格子之间加上空格，程序才能答对，但输入里没有空格。
slips-hide-nothing = 除此之外，它对 { cases }的回答都正确。

## Other clues

clue-opens-file = 程序似乎按文件名打开了文件，或者做了评测机不允许的其他操作。
clue-prints-nothing = 在试过的所有输入上，程序都没有任何输出。
clue-answer-count = 输入有 { cases }，程序给出了 { $answers } 个答案。
clue-endless-output = 输入只有 { cases }，程序却不停地输出，直到超出限制。
clue-flaky = 程序每次运行的表现不一样：同一个输入运行 { $runs } 次，错了 { $failed } 次。请检查未初始化的变量、时钟和随机种子。
clue-endless-recursion = 程序不停地递归，直到栈溢出。
clue-endless-loop = 连这么小的输入，程序也不能按时运行完。
clue-too-many-cases = 程序在这 { cases }上出错，去掉任何一组就不出错。单独给第 { $wrong } 组时回答正确。一个输入最多有 { $most } 组数据。
clue-leak = 单独给第 { $wrong } 组时回答正确，说明有东西从上一组数据遗留到了下一组。
clue-misread = 程序在第 { $line } 行逐个查看格子时，看到的是 `{ $seen }`，而输入的各行是 `{ $rows }`。
clue-crash = 程序因以下错误而终止：{ $cause }
clue-sanitizer = 运行时检查工具发现：{ $finding }。
clue-optimisation = 这个输入用 `-O0` 编译时回答正确，用 `-O2` 时出错。常见的原因是未定义行为。
clue-warning = 编译器警告：{ $warning }。
clue-always = 程序对全部 { cases }都回答 { $answer }。
clue-inverted = 程序对全部 { cases }的回答都恰好相反。
clue-ignores-walls = 从全部 { cases }的回答来看，程序让小狗穿墙而过。
clue-some-wrong = { cases }中，程序答错了 { $wrong } 组。
clue-one-sided = { cases }中，程序答错了 { $wrong } 组，都是把 { $expected } 答成了 { $given }。
clue-each-has = 答错的数据有一个共同点：{ $trait ->
    [oblong] N ≠ M
    [tall] 行数多于列数
    [wide] 列数多于行数
    [large] 边长至少是 6
    [first-row] 必须经过第一行才能到门
    [last-row] 必须经过最后一行才能到门
    [first-column] 必须经过第一列才能到门
    [last-column] 必须经过最后一列才能到门
    [door-at-edge] 门在最后一行或最后一列
    [every-cell] 需要走遍所有空格
    [detour] T 大于最短路径的长度
    [shortest] T 等于最短路径的长度
    [wrong-parity] T 的奇偶性不对
    [odd] T 是奇数
    [even] T 是偶数
   *[door-first] 门在起点的上方或左侧
}。
clue-no-parity-cut = 在空旷的迷宫里，T 的奇偶性不对时程序很慢，而这种情况不需要搜索。把迷宫像棋盘一样染色，每走一步颜色都会改变，所以 T 减去 S 到 D 的距离必须是偶数。
clue-no-depth-cut = 门被墙围住时，即使 T 很小，程序也很慢。路径走满 T 步就可以停下。
clue-no-stop-on-success = 路径很多、很快就能找到一条时，程序仍然很慢。只要有一次成功，每一层递归都可以立即返回。
clue-no-cell-count-cut = T 比空格还多时程序很慢，而这种情况不需要搜索。走 T 步需要 T + 1 个空格。
clue-likeness = 在 { $failures } 个错误答案中，有 { $explained } 个与 { $faults } 相同。这只是相似，真正的原因可能是别的。
untidy-input = 输入{ $form ->
    [crlf] 使用 CRLF 换行
    [spaces] 的行末有空格
   *[end] 缺少 `0 0 0`{" "}
}时程序会出错。合法的输入不会这样，但有些评测网站的数据会。{ $form ->
    [end] 读到输入结束时也应当停下。
   *[other] 请像 `scanf("%s")` 或 `cin >>` 那样把每一行当作一个词来读，不要逐个字符或逐行读。
}

## The walk

walk-accepts = 程序接受了这条路线。
walk-breaks-off = 程序出错之前走的是这条路线。
walk-crashes = 走了 { $step } 步之后，程序在 { $cell } 崩溃。
walk-enters-cell-twice = 第 { $step } 步回到了已经走过的 { $cell }。
walk-enters-start-again = 第 { $step } 步回到了起点。
walk-enters-door-again = 它穿过了门，第 { $step } 步又回到门上。
walk-leaves-board = 第 { $step } 步走出了迷宫，到了 { $cell }。
walk-enters-wall = 第 { $step } 步走进了 { $cell } 的墙。
walk-not-a-step = 第 { $step } 步跳到了不相邻的 { $cell }。
walk-wrong-length = 它有 { $step } 步，但 T 是 { $time }。
walk-misses-door = 它停在 { $cell }，那里不是门。
walk-no-walk = 程序回答 { $yes }，但它的搜索根本没有到过门。
walk-follows = { $step ->
    [0] 这条路径是正确的，但程序在起点就放弃了它。
   *[other] 这条路径是正确的，程序沿着它走到了第 { $step } 步的 { $cell }。
}
walk-refused = 在那里，第 { $line } 行的 { $test }。
walk-never-tried = 程序在第 { $line } 行离开了这个格子，没有走向 { $next }。
walk-not-entered = 程序没有从那里走向 { $next }。
walk-never-searches = 这条路径是正确的，但程序根本没有开始搜索。
walk-stopped-before = 第 { $line } 行的 { $test }。
walk-loses-success = 程序沿这条路径准时到达了门，但这次成功没有传到最终的答案。
walk-never-backtracks = 它的搜索从不撤销标记，所以只尝试了一部分路径。需要换一种搜索：进入格子时做标记，离开时撤销标记。
walk-reversed = 程序从 D 搜到 S，所以这里把 D 叫作起点，把 S 叫作门。
test-is = `{ $code }` { $truth ->
    [1] 成立
   *[0] 不成立
}{ $values }
test-values = ，此时 { $values }

## Why there is no patch

no-patch-none-found = 没有找到只用几处小改动就能改对的办法。
no-patch-needs-rewrite = 这种搜索方法需要重写。
no-patch-out-of-time = 寻找修改办法的预算用完了。
no-patch-could-not-build = 加入试验性的改动后，源代码无法编译。
no-patch-flaky = 程序不是每次都出错，所以无法验证任何修改。
no-patch-no-source = 没有给出源代码。
no-patch-several-files = 只能为单个文件的程序给出修改。
no-patch-other-language = 只能为 C、C++、Java 和 Python 给出修改。
no-patch-utf16 = 源代码是 UTF-16 编码。请另存为 UTF-8。
no-patch-too-large = 源代码太长，或者嵌套太深。
no-patch-not-asked = 没有要求给出修改。

## Patches

patch-promise = 这样修改后，程序对全部 { cases }都回答正确{ $slow ->
    [1] ，但仍然太慢
   *[0] {""}
}。
patch-sanitizer = 运行时检查工具仍然发现：{ $finding }。

## A failure

run-on-case = { $cases ->
    [1] 在这个迷宫上
   *[other] 在 { $cases } 组数据中的第 { $case } 组上
}，{ $what }。
run-on-file = { $cases ->
    [1] 在这个迷宫上
   *[other] 在有 { $cases } 组数据的输入上
}，{ $what }。
run-wrong-answer = 正确答案是 { $expected }，程序输出了 `{ $got }`
run-no-answer = 正确答案是 { $expected }，程序没有给出答案
run-exit-code = 程序的退出码是 { $code }。
run-signal = { $signal ->
    [memory] 它访问了不属于它的内存。常见的原因是数组下标越界，或者递归太深。
    [division] 它除以了零。
    [abort] 它被中止了，原因可能是断言失败、异常没有被捕获，或者数组溢出。
   *[other] 系统终止了它。
}
run-verdict = { $verdict ->
    [TLE] 程序运行超时
    [MLE] 程序使用的内存太多
    [OLE] 程序输出的内容太多
    [RE] 程序崩溃了
    [PE] 答案没有每行一个
   *[WA] 程序在最后一个答案之后还有输出
}
caption = { $size }，T = { $time }：{ $answer }，{ $why }
evidence-path = 路径如图
evidence-door-cut-off = 墙把门和起点隔开了
evidence-too-far = 门太远：最短路径也要 { $shortest } 步
evidence-parity = T 的奇偶性不对：到门的每条路径长度都是{ $odd ->
    [1] 奇数
   *[0] 偶数
}
evidence-too-few-cells = 能用的格子太少：只有 { $usable } 个格子在从 { $start } 到 { $door } 的路径上，所以 T 最多是 { $longest }
evidence-too-few-of-one-colour = 某种颜色的格子太少：像在棋盘上一样，每一步都换一种颜色，所以 T 最多是 { $longest }
evidence-no-path-of-this-length = 没有恰好这么长的路径

## Headings and pages

at-line = 第 { $line } 行：{ $text }
possibly-unrelated = { $text }（可能与此无关）
heading = { $text }：
heading-fault = 可能的错误
heading-clues = 线索
heading-past-slips = 输入输出以外的问题
heading-walk = 程序走的路线
heading-lines = 可疑的行
heading-patch = 修改
heading-apply = 应用修改的命令
page-compiler = 编译器的提示
page-no-failure = 在 { cases }上没有发现错误。
page-source = 程序
page-source-cut = 只显示前 { $lines } 行。
page-failure = { $causes ->
    [1] 错在哪里
   *[other] 错在哪里（第 { $number } 处，共 { $causes } 处）
}
page-secret = 在一个不能公开的保密测试点上：{ $verdict }。
page-why = 为什么？
page-cost = 因此失分的部分：{ $parts }。
page-passes-again = 再次运行时它通过了。请检查有没有未初始化的值、时钟或随机种子。
page-input = 输入
page-expected = 正确的输出
page-got = 你的输出
page-title = { $title }：反馈
page-score = { $score } 分（满分 { $most }）
page-not-judged = 未评测
page-nothing-sent = 没有提交任何内容。
page-reason = 原因：{ $reason }。
page-no-program = 在提交的文件里没有找到程序：{ $files }。
page-comment = 老师的评语
page-judged = 评测的文件：
page-earned = 程序得了 { $score } 分。
page-forgiven = 如果输入输出没有问题，它可以得 { $score } 分。
page-unoptimised = 如果不计缺少的 `return`，它可以得 { $score } 分。
page-undecided = 这份作业需要老师看过之后才有成绩。
note-missing-return = { $file } 第 { $line } 行处，函数可能没有 `return` 就结束，这在 C++ 中是不允许的。在第一个未通过的测试点上，程序确实这样结束了一个函数；不开优化时，它能通过该测试点
page-all-passed = 通过了全部测试点。
hint-full-width = 第 { $line } 行的 `{ $mark }` 是全角字符。请切换到英文输入法，改成 `{ $meant }`。
page-notes = 评测备注
stress-found = { $meaning }。在 { cases }内发现，{ $minimal ->
    [1] 已缩小到
   *[0] 下面给出
} { $kept } 组。
stress-outputs =
    正确答案：{ $expected }
    程序输出：{ $got }
stress-failure = 出错情况：{ $failure }
stress-case = 第 { $case } 组，{ $picture }
stress-fragile = 不够健壮：答案都正确，但程序只能处理格式整齐的输入。
stress-past-typo = 做了下面这一处修改后可以编译，以下内容针对修改后的程序：
verdict = { $verdict ->
    [AC] 通过
    [PE] 格式错误
    [TLE] 运行超时
    [MLE] 内存超限
    [OLE] 输出超限
    [RE] 运行错误
    [CE] 编译错误
   *[WA] 答案错误
}

## Marks

points = { $points } 分
change-forgiven = 不计输入输出的问题，程序得 { $score } 分，为此扣 { points }。
change-unoptimised = 不计缺少的 return，程序得 { $score } 分，为此扣 { points }。
change-set = 老师把成绩定为 { $score } 分。
change-late = 迟交，扣 { points }。
change-added = 老师加了 { points }。
change-taken = 老师扣了 { points }。
change-clamped = 成绩只能在 0 到 { $most } 之间。
skill-all = 全部测试点
skill-numbered = 子任务 { $number }
skill-of-course = { $name ->
    [shortest] 走最短路到门，或者无路可走
    [many-cases] 一个输入里有多组数据
    [not-square] 行数和列数不同的迷宫
    [backtracking] 需要回溯的较长路径
    [large] 最大的迷宫
    [speed] 空旷迷宫上的速度
    [rules] 每一条规则，每次一个小迷宫
   *[together] 以上各项的综合
}

## The handout

handout-rubric = 评分标准
handout-all-or-nothing = 每一部分要通过它的全部保密测试点才能得分。
handout-part = 部分
handout-points = 分值
handout-practice = 练习
handout-intro = 这些测试与保密测试点的生成方式相同，但内容不同。请对每个测试分别运行一次程序。本页只检查答案，看不到程序是否崩溃，也看不到运行时间，所以请自己在最长的测试上计时。保密测试点更多，可能发现这些测试没有发现的错误。
handout-reads = { $way ->
    [named] 程序必须从文件 `{ $name }` 读入，而不是标准输入。
   *[standard] 程序必须从标准输入读入。如果打开文件来读，就得 0 分。
}
handout-writes = { $way ->
    [named] 程序必须写入文件 `{ $name }`，而不是标准输出。
   *[standard] 程序必须向标准输出输出。
}除了 `{ $yes }` 和 `{ $no }` 不能输出任何内容：输出提示语就得 0 分。
handout-step-input = 把一个测试的输入保存为 `{ $name }`，放在程序所在的文件夹里。
handout-step-run = 运行你的程序。在 Windows 的命令提示符里是 `{ $windows }`，在 PowerShell 里是 `{ $powershell }`，在 Linux 或 macOS 上是 `{ $unix }`。
handout-step-output = 把 `{ $name }` 拖到框里，或者粘贴它的内容。
handout-at-once = 从这里开始
handout-at-once-intro = 这个输入包含下面所有只有一组数据的测试的迷宫。如果你的程序全部答对，就可以跳过那些测试；如果没有，那些测试可以告诉你哪些部分仍然能得分。
handout-test = 测试 { $number }（{ cases }）
handout-copy-case = 复制这一组
handout-copy-earlier = 连同前面的各组一起复制
handout-alone = 如果单独运行这一组时答案正确，就说明前面的某一组留下了没有清除的内容。
handout-copy = 复制
handout-save = 保存
handout-choose = 或者选择文件：
handout-copied = 已复制
handout-right = 全部答案正确。
handout-empty = 输出是空的。程序读入数据了吗？运行结束了吗？
handout-too-large = 内容太长，不可能是答案。
handout-count = 找到 %answers% 个答案，而输入有 %cases% 组数据。每组数据需要一个答案。
handout-apart = 除此之外，全部答案正确。
handout-wrong = %cases% 组中答错了 %wrong% 组。其中最小的迷宫是第 %case% 组，你输出的是 %got%。

## Rules. Each has its English in its own file.

rule-add-mark = 这里少了一个符号，请补上。
rule-spell-name = 改正这个名字的拼写。
rule-read-cells-as-letters = 逐个字符地读入格子。格子之间没有空格。
rule-add-missing-call = 补上缺少的那个方向的调用。
rule-arrive-on-time = 只有恰好走了 T 步并且位于门上，才算成功。
rule-change-cell = 这里要用另一个格子。
rule-change-connective = 把这些条件之间的“且”改成“或”，或者反过来。
rule-change-constant = 修改这个值。
rule-change-name = 这里要用另一个名字。
rule-change-operator = 修改这个运算符。
rule-change-sign = 把加号改成减号，或者反过来。
rule-check-bounds = 使用格子之前，先确认它在迷宫里面。
rule-check-bounds-first = 先检查边界，再查看格子。
rule-compare-not-assign = 比较要用 `==`。单个 `=` 是赋值。
rule-drop-extra-output = 除了答案，不要输出任何内容。
rule-drop-memo = 去掉记忆化。小狗能否从一个格子继续走，还取决于它已经走过哪些格子。
rule-drop-statement = 删去这条语句。
rule-drop-step-limit = 去掉对搜索量的限制。正确答案可能需要搜索更久。
rule-drop-test = 删去这个条件。
rule-enlarge-array = 把这个数组开大一些。
rule-exit-cleanly = 输出最后一个答案后以退出码 0 结束，不要等待按键。
rule-fix-bounds = 改正边界判断，让它恰好允许迷宫里的格子。
rule-fix-parity = 改正奇偶性判断。它需要两个格子的行列坐标和时间，而且余数可能是 -1。
rule-four-directions = 改正方向表，让它包含上、下、左、右四个方向。
rule-call-four-ways = 改正这次调用，让搜索走向上、下、左、右四个方向。
rule-make-local = 把这个变量改成局部变量。所有调用共用它，更深的调用会在这一层还要用它的时候把它改掉。
rule-make-rows-lists = 把每一行变成由单个字符组成的列表，这样才能查看和标记每个格子。
rule-read-rows-first = 输入先给出行数，再给出列数。
rule-go-on-after-failure = 这一步失败时继续尝试下一步，不要连其他的一起放弃。
rule-initialise = 给这个变量赋初值。局部变量一开始是内存里残留的值。
rule-keep-success = 只要有一个方向成功，就保留这个结果。
rule-mark-cells = 路径经过一个格子时给它做标记，这样小狗就不会重复进入。
rule-mark-start = 搜索之前先标记起点，这样小狗就不会再走回起点。
rule-move-statement = 移动这条语句。
rule-pass-next-value = 把下一个值传进去，但不要改变变量本身，其他方向还要用它。`++` 和 `--` 会改变它。
rule-prune-by-parity = T 的奇偶性不对时不必搜索。把迷宫像棋盘一样染色，每走一步颜色都会改变，所以 T 减去 S 到 D 的距离必须是偶数。
rule-read-every-case = 一直读入数据，直到 `0 0 0`。
rule-read-next-case = 在 `continue` 之前读入下一组数据，因为它会跳过循环的末尾。
rule-remove-stray-semicolon = 删去这个 `;`。它结束了整条语句，所以后面的代码总会执行，而且只执行一次。
rule-reset-between-cases = 每组数据都要重置它。
rule-return-a-value = 在末尾返回一个值。有返回类型的函数必须返回值，否则优化后的程序会出错。
rule-separate-rows = 为每一行新建一个列表。`[row] * n` 重复的是同一个列表，一行里的标记会出现在所有行里。
rule-skip-entered-cells = 不要走进墙，也不要走进已经标记的格子。
rule-skip-line-ends = 在 `%c` 前面加一个空格，让它跳过换行符。
rule-spell-answers = 严格按照题目的拼写输出答案，每个答案占一行。
rule-stop-at-door = 路径提前到达门时就结束它，小狗不能再回到门上。
rule-stop-at-terminator = 读到 `0 0 0` 就停下，它不是一组数据。
rule-stop-on-success = 找到一条路径后就停止搜索。
rule-swap-names = 交换这两项。
rule-try-every-branch = 只在成功时返回。失败了就尝试下一个方向。
rule-undo-before-leaving = 从这里离开之前要撤销标记，否则这个格子会一直带着标记。
rule-undo-mark = 搜索返回时撤销标记，让别的路径可以使用这个格子。
rule-undo-move = 在尝试下一个方向之前把它改回来，让它从相同的状态出发。
rule-add-break = 用 `break` 结束这个 `case`。没有它，下一个 `case` 也会执行。
rule-pass-by-reference = 按引用传递这个参数。函数只修改了自己的副本，调用者看不到。
rule-undo-same-cell = 撤销标记时要用被标记的那个格子。这里撤销的是另一个格子。
rule-strip-line-end = 去掉这一行末尾的换行符。它被当成了多出来的一个格子。
rule-one-answer-a-line = 每个答案后面恰好输出一个换行。
rule-drop-else = 改用普通的 `if`。有了 `else`，只有前一个方向没有尝试时才会尝试这个方向。
rule-enter-door = 要让小狗能走到门上。门不是空地，所以这个条件把它挡住了。
rule-compare-strings = 用 `equals` 比较字符串。`==` 只判断它们是不是同一个对象。
rule-flush-output = 在程序结束前刷新输出。留在缓冲区里的内容不会被打印出来。
rule-read-row-as-word = 把这一行当作一个单词来读，这样行尾就不会有影响。
rule-fix-indentation = 修改这一行的缩进，让它属于正确的代码块。
rule-use-outer-variable = 这里要用外层的变量。原来是一个新的同名局部变量，程序的其他部分看不到它。
rule-use-standard-streams = 从标准输入读入，向标准输出输出，不要打开文件。

## Faults. Each has its English beside its model.

fault-diagonal-steps = 程序向八个方向移动，但小狗只能走四个方向。
fault-direction-missing = 有一个方向从来没有尝试过，请检查方向表有没有写错。
fault-no-bounds-check = 没有任何判断阻止小狗走出迷宫。
fault-wraps-to-next-row = 在一维数组里，走出一行的末尾会落到下一行。
fault-wraps-to-far-side = 负数下标或取模让小狗从另一侧回到了迷宫里。
fault-bounds-too-tight = 边界判断差了一，把边上的一行或一列排除在外了。
fault-rows-and-columns-swapped = 边界判断把 N 和 M 弄反了。
fault-index-uses-row-count = 格子的编号写成了 行 × N + 列，应当是 行 × M + 列。
fault-stays-near-the-ends = 程序只在 S 和 D 附近搜索，但长的路径会走得更远。
fault-fewest-exits-greedy = 程序总是走向出口最少的格子，从不回溯。
fault-random-walks = 程序只随机走了几千次，会漏掉少见的路径。
fault-queue-overflows = 广度优先搜索对每种长度只保留 1,000 条路径，其余的都丢掉了。
fault-shortest-path-stretched = 程序每次把最短路径向外弯出两格，这样得不到所有的路径。
fault-gives-up-with-no = 搜索很多步之后程序就放弃并回答 NO，但找到 YES 可能需要更久。
fault-gives-up-with-yes = 搜索很多步之后程序就放弃并回答 YES，但证明 NO 可能需要更久。
fault-no-gaps-assumed = 程序认为最短和最长路径之间、奇偶性正确的每个 T 都可行。
fault-short-detour-assumed = 程序认为总能多绕两步。
fault-counting-is-enough = 两种颜色的可用格子数目够了程序就回答 YES，但它们的形状也有关系。
fault-open-board-formula = 程序用公式回答没有墙的迷宫，但这个公式有例外。
fault-large-board-guessed = 对于墙很少的大迷宫，程序不搜索就猜 YES。
fault-adjacent-means-one-step = 门在起点旁边时程序只接受 T = 1，但小狗可以绕路。
fault-memo-on-cell-and-time = 程序不会在同一秒重复尝试同一个格子，但走到那里的路线也有关系。
fault-memo-on-heading = 记忆化记录了格子、时间和上一步，但没有记录路径的其余部分。
fault-memo-without-position = 记忆化记录了哪些格子用过，但没有记录小狗在哪里。
fault-memo-on-weak-hash = 记忆化记录的是用过的格子之和，不同的路径可能有相同的和。
fault-memo-on-room-size = 记忆化记录了还能到达多少格子，但没有记录是哪些。
fault-memo-key-in-32-bits = 记忆化用 32 位整数记录用过的格子，36 个格子中的最后四个丢失了。
fault-marks-in-32-bits = 标记存放在 32 位整数里，36 个格子中的最后四个与最前四个共用标记。
fault-path-limited-to-32 = 程序只能存放 32 个格子的路径，但路径可以有 36 个格子。
fault-lengths-in-32-bits = 可行的长度存放在 32 位整数里，T 和 T - 32 被当成了同一个。
fault-time-clamped = 程序把很大的 T 减小到迷宫能容纳的值，然后按那个值回答。
fault-room-for-1000-cases = 程序只能存放 1,000 组数据，但一个输入可以有 2,000 组。
fault-input-buffer-64-kib = 程序把输入读进 64 KiB 的缓冲区，但输入可能更大。
fault-case-stamp-in-a-byte = 程序用一个字节里的组号做标记，所以每 256 组就有一组的格子全都像是走过了。
fault-distance-cut-off-by-one = T 等于曼哈顿距离时被程序排除了，其实刚好够用。
fault-distance-cut-reversed = 距离剪枝写反了，时间有富余的路径全被剪掉了。
fault-distance-squared = 剪枝拿剩余时间和距离的平方比较，而平方可能太大。
fault-signed-parity = 奇偶性判断对负数取了余数，结果是 -1 而不是 1。
fault-parity-ignores-start = 奇偶性判断是从角落算起的，而不是从起点。
fault-cell-count-off-by-one = 空格的数目少算了一个，所以走遍所有空格的路径被排除了。
fault-colour-count-off-by-one = 某种颜色的格子少算了一个，所以需要用完这种颜色的路径被排除了。
fault-door-filled-as-dead-end = 填死胡同时，把只有一个邻格的门也填掉了。
fault-dead-end-means-no = 迷宫里有死胡同程序就放弃，但路径不必经过每个格子。
fault-split-means-no = 路径把空格分成两块时程序就剪枝，但门所在的那一块可能已经够用。
fault-early-door-ends-search = 提前到达门时，整个搜索都结束了，而不只是那一个分支。
fault-cut-ends-search = 本该只剪掉一个分支的剪枝结束了整个搜索。
fault-blocked-move-ends-loop = 一个方向走不通时程序就返回或跳出循环，其实应当继续尝试下一个方向。
fault-first-branch-returned = 程序直接返回第一个分支的结果，即使它失败了。
fault-mark-never-undone = 搜索从一个格子退出之后，它的标记没有撤销。
fault-mark-kept-after-cut = 剪枝提前返回，留下了格子的标记。
fault-shortest-path-only = 程序只判断最短路径是不是 T 步，但更长的路径也可能是。
fault-arrives-early = 程序接受不超过 T 步的路径，但小狗不能等待。
fault-time-counts-cells = 程序把起点算作第 1 秒，所以路径都少了一步。
fault-revisits-allowed = 程序只检查距离和奇偶性，好像小狗可以来回走一样。
fault-only-last-cell-avoided = 程序禁止直接退回上一格，但没有禁止绕回更早的格子。
fault-steps-marked-not-cells = 程序不重复两个格子之间的同一步，却允许路径与自己交叉。
fault-start-not-marked = 起点没有标记为已走过，所以小狗可以再次走上起点。
fault-door-crossed = 小狗可以穿过门再走回来，但提前到达门之后就不能再用它了。
fault-beside-door-must-enter = 程序认为走到门旁边就必须进门，但小狗可以从旁边走过。
fault-found-flag-not-reset = “找到路径”的标志在两组数据之间没有清除。
fault-wall-count-not-reset = 墙的数目在两组数据之间没有清零，所以按格子数剪枝越来越严。
fault-marks-kept-after-yes = 搜索成功时没有撤销标记就返回了，下一组数据继承了这些标记。
fault-step-budget-not-reset = 搜索步数的上限是整个输入共用的，所以后面的数据根本得不到搜索。
fault-stale-floor = 边界宽了一格，小狗走到了之前更大的迷宫残留的格子上。
fault-stale-door = 程序先找门再检查边界，结果找到了之前迷宫的门。
fault-stale-walls = 存放墙的数组从不清空，之前迷宫的墙还留在里面。
fault-cache-ignores-time = 程序按迷宫缓存答案，没有考虑 T。
fault-cache-ignores-walls = 程序按 N、M、T 和两个端点缓存答案，没有考虑墙。
fault-cache-ignores-ends = 程序按 N、M、T 和墙缓存答案，没有考虑 S 和 D 的位置。
fault-cache-ignores-shape = 程序按 T 和连在一起的各行缓存答案，所以 N×M 和 M×N 会混淆。
fault-rows-left-unread = T 不可能时程序没读完迷宫就给出了答案，随后把这些行当成了下一组的 `N M T`。

## 题面

statement-title = 骨头的诱惑
statement-input = { $opening }三个整数 $N$、$M$ 和 $T$（{ $bounds }）。接下来 $N$ 行，每行 $M$ 个字符：`{ $floor }` 是地面，`{ $wall }` 是墙，`{ $start }` 是起点，`{ $door }` 是门。每座迷宫恰有一个 `{ $start }` 和一个 `{ $door }`。
statement-one-case = 输入只有一组数据。第一行是
statement-many-cases = 输入包含 $1$ 到 ${ $cases }$ 组数据。每组数据的第一行是
statement-counted-cases = 第一行是数据组数 $C$（{ $count }）。每组数据的第一行是
statement-terminator = 输入以一行 `0 0 0` 结束，这一行不是一组数据。
statement-end-of-file = 请一直读到输入结束。
statement-input-file = 从文件 `{ $name }` 读入，而不是标准输入。
statement-output-file = 输出到文件 `{ $name }`，而不是标准输出。
statement-one-answer = { $story ->
    [built-in] 输出一行：如果小狗能逃出迷宫，输出 `{ $yes }`；否则输出 `{ $no }`。
   *[own] 输出一行：如果存在一条从 `{ $start }` 到 `{ $door }`、恰好 $T$ 步且不重复进入任何格子的路径，输出 `{ $yes }`；否则输出 `{ $no }`。
}
statement-many-answers = { $story ->
    [built-in] 对每组数据输出一行：如果小狗能逃出迷宫，输出 `{ $yes }`；否则输出 `{ $no }`。
   *[own] 对每组数据输出一行：如果存在一条从 `{ $start }` 到 `{ $door }`、恰好 $T$ 步且不重复进入任何格子的路径，输出 `{ $yes }`；否则输出 `{ $no }`。
}
statement-and = ，
statement-subtasks = 只有通过一个子任务的全部测试点，才能得到它的分数。样例不计分。
statement-subtask = 子任务 { $number }（{ $points } 分）：{ $bounds }。
statement-guarantee = { $solution ->
    [frontier] 测试点不会全是最大的迷宫：在每个测试点上，代价只取决于墙和尺寸的做法至多执行 { $cells } 步。
   *[search] 测试点不含最难的合法输入：在每个测试点上，剪枝得当的深度优先搜索至多进入格子 { $cells } 次。
}
statement-max-cases = 至多 ${ $cases }$ 组数据
statement-only-case = 只有一组数据
statement-no-walls = 没有墙
statement-walls = 墙占格子总数的 { $share }（四舍五入到整格）
statement-sample-yes = 第 { $number } 组：下面这条路径恰好 ${ $time }$ 步，数字表示先后顺序。
statement-sample-no = 第 { $number } 组：从起点到门没有恰好 ${ $time }$ 步的路径。
statement-input-heading = 输入格式
statement-output-heading = 输出格式
statement-subtasks-heading = 子任务
statement-sample-heading = 样例
statement-sample-input-heading = 样例输入
statement-sample-output-heading = 样例输出
statement-note-heading = 样例解释
statement-limits = 时间限制：{ $seconds } 秒。内存限制：{ $mebibytes } MiB。
statement-language-limits =
    ## 限制

    以上限制针对每个测试点。由 tempter 评测时，下列语言的限制更宽。

    | 语言 | CPU 时间 | 内存 |
    |---|--:|--:|

## 题解

editorial-title = { $title }：题解
editorial-introduction = 我们要找一条恰好 $T$ 步、且不重复进入任何格子的路径。最短路不能说明这样的路径是否存在，所以广度优先搜索是错的。应当使用带回溯的深度优先搜索（DFS）：进入格子时打上标记，依次尝试相邻的格子，离开时撤销标记。路径非常多，因此需要剪枝。
editorial-whole-problem = 解法
editorial-idea = { $solution ->
    [no-parity] 这里只需要回溯。走到门，或者到门的曼哈顿距离大于剩余步数时，就放弃当前路径。找到一条路径后立即结束整个搜索。
    [plain] 把迷宫像国际象棋棋盘那样黑白染色。每走一步颜色都会改变，所以 $T$ 必须与起点到门的曼哈顿距离同奇偶。奇偶性不同就直接回答，否则再搜索。
    [textbook] 先做奇偶性剪枝：黑白染色后，每走一步颜色都会改变。$T$ 步的路径还需要 $T + 1$ 个空格，所以先数一数空格。搜索时，走到门，或者到门的曼哈顿距离大于剩余步数，就放弃当前路径。
    [frontier] 使用轮廓线动态规划，即插头 DP。按从上到下、从左到右的顺序逐格决策。路径至多有 $M + 1$ 条边穿过已决策格子与其余格子之间的轮廓线。路径的各段不能相交，所以它们在轮廓线上的端点像括号一样嵌套，另有至多两个独立插头通向起点或门。这就是状态。对每个状态，用一个 64 位整数保存所有可能的长度。状态数少于 $4 \cdot 4^M$，$M = 8$ 时不到 10,000 个。若状态数为 $S$，则每组数据的时间为 $O(N M^2 S)$，空间为 $O(4^M)$，与墙和 $T$ 无关。
   *[pruned] 先检查奇偶性和空格总数。然后在搜索的每一步，对尚未走过的格子做一次洪水填充。填充到的格子必须包含门；由于黑白两色交替出现，每种颜色的格子还必须够走完剩余的步数。
}
editorial-guarantee = 这个做法不能在时限内通过所有合法输入。数据保证：无论四个方向的顺序如何，它在每个测试点上至多执行 { $cells } 步。
editorial-every-input = 对任何输入都有复杂度保证的做法
editorial-too-slow = { $solution ->
    [no-parity] 没有奇偶性剪枝的 DFS。在空旷的迷宫里，如果 $T$ 的奇偶性不对，它会枚举所有路径。
    [plain] 只有奇偶性剪枝的 DFS。即使 $T$ 超过了空格总数，它也会枚举所有路径。
    [textbook] 只按奇偶性、距离和空格总数剪枝的 DFS。它看不出门已被隔断，或者某种颜色的格子不够。
    [frontier] 插头 DP。即使 DFS 能立即回答，它也要为每个大迷宫付出代价。
   *[pruned] 带洪水填充的 DFS。有些迷宫能通过它的全部检查，却仍然无解。
}
editorial-too-slow-heading = 会超时的做法：
editorial-proof = 它在一个测试点上进入格子超过 { $cells } 次。
editorial-yes-example = 下面是 $T = { $time }$ 时的一条路径，数字表示先后顺序。
editorial-no-example = { $solution ->
    [no-parity] 这里 $T = { $time }$。门并不算远，但搜索完所有路径，也没有一条是这个长度。
    [plain] 这里 $T = { $time }$，奇偶性不对，无需搜索。
    [textbook] 这里 $T = { $time }$，但空格不够，无需搜索。
    [frontier] 这里 $T = { $time }$。洪水填充到的每种颜色的格子都够，却仍然没有这个长度的路径。
   *[pruned] 这里 $T = { $time }$。第一次洪水填充就到不了门，搜索立即结束。
}
editorial-mistakes =
    ## 常见错误

    - 没有标记起点，或者路径穿过了门。
    - 没有撤销标记，或者因为别的路径在同一秒到过某格就跳过它。
    - 判断奇偶性时对负数取了余。
editorial-source = 来源
