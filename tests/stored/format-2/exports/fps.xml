<?xml version="1.0" encoding="UTF-8"?>
<fps version="1.2">
  <item>
    <title><![CDATA[The stored dog]]></title>
    <time_limit unit="s"><![CDATA[1.5]]></time_limit>
    <memory_limit unit="mb"><![CDATA[256]]></memory_limit>
    <description><![CDATA[<p>A dog has to reach the door at <em>exactly</em> time <var>T</var>.</p>
<p>一只小狗循着骨头的香味，走进了一座 <var>N</var> 行 <var>M</var> 列的迷宫。每个格子不是地面就是墙。有一格地面上是出口：那扇门只在第 <var>T</var> 秒打开。</p>
<p>第 0 秒时，小狗站在起点。此后每一秒，它都必须向上、下、左、右走到迷宫内一个不是墙的格子，不能停留。它一离开某个格子，那一格就会塌陷，所以任何格子都不能进入两次。起点如此，门所在的格子也如此：提前踩上门，就再也回不来了。</p>
<p>小狗能否恰好在第 <var>T</var> 秒站在门上？</p>
]]></description>
    <input><![CDATA[<p>The input holds between 1 and 10 cases. Each begins with a line of three integers <var>N</var>, <var>M</var> and <var>T</var> (<var>2 ≤ N ≤ 4</var> and <var>2 ≤ M ≤ 5</var> and <var>1 ≤ T ≤ 30</var>). Then come <var>N</var> lines of <var>M</var> characters: <code>.</code> is floor, <code>X</code> is a wall, <code>S</code> is the start and <code>D</code> is the door. Every maze has exactly one <code>S</code> and exactly one <code>D</code>.</p>
<p>The line <code>0 0 0</code> ends the input, and is not a case.</p>
<p>输入包含 1 到 10 组数据。每组数据的第一行是三个整数 <var>N</var>、<var>M</var> 和 <var>T</var>（<var>2 ≤ N ≤ 4</var>，<var>2 ≤ M ≤ 5</var>，<var>1 ≤ T ≤ 30</var>）。接下来 <var>N</var> 行，每行 <var>M</var> 个字符：<code>.</code> 是地面，<code>X</code> 是墙，<code>S</code> 是起点，<code>D</code> 是门。每座迷宫恰有一个 <code>S</code> 和一个 <code>D</code>。</p>
<p>输入以一行 <code>0 0 0</code> 结束，这一行不是一组数据。</p>
]]></input>
    <output><![CDATA[<p>For each case print one line: <code>YES</code> if a path leads from <code>S</code> to <code>D</code> in exactly <var>T</var> steps without entering any cell twice, and <code>NO</code> if none does.</p>
<p>对每组数据输出一行：如果小狗能逃出迷宫，输出 <code>YES</code>；否则输出 <code>NO</code>。</p>
]]></output>
    <sample_input><![CDATA[2 3 3
S..
..D
0 0 0
]]></sample_input>
    <sample_output><![CDATA[YES
]]></sample_output>
    <test_input name="a.1[30]"><![CDATA[2 2 1
X.
DS
0 0 0
]]></test_input>
    <test_output name="a.1[30]"><![CDATA[YES
]]></test_output>
    <test_input name="b.1[35]"><![CDATA[4 5 7
.....
D....
...XS
.X...
2 5 7
..D..
S.X.X
2 5 8
XS.D.
.....
2 5 4
X.X..
S...D
3 5 3
X....
.XD..
X...S
4 5 13
...SX
XX..X
X....
X..D.
0 0 0
]]></test_input>
    <test_output name="b.1[35]"><![CDATA[YES
NO
NO
YES
YES
NO
]]></test_output>
    <test_input name="b.2[35]"><![CDATA[4 4 5
.XX.
....
..X.
S.XD
4 4 5
D.XS
..X.
....
....
0 0 0
]]></test_input>
    <test_output name="b.2[35]"><![CDATA[NO
NO
]]></test_output>
    <hint><![CDATA[<p>A subtask earns its points only if all of its tests are passed. The sample earns none.</p>
<ul>
<li>Subtask 1 (30 points): <var>2 ≤ N ≤ 4</var> and <var>2 ≤ M ≤ 5</var> and <var>1 ≤ T ≤ 2</var> and at most 1 cases.</li>
<li>Subtask 2 (70 points): <var>2 ≤ N ≤ 4</var> and <var>2 ≤ M ≤ 5</var> and <var>1 ≤ T ≤ 30</var>.</li>
</ul>
<p>只有通过一个子任务的全部测试点，才能得到它的分数。样例不计分。</p>
<ul>
<li>子任务 1（30 分）：<var>2 ≤ N ≤ 4</var>，<var>2 ≤ M ≤ 5</var>，<var>1 ≤ T ≤ 2</var>，至多 1 组数据。</li>
<li>子任务 2（70 分）：<var>2 ≤ N ≤ 4</var>，<var>2 ≤ M ≤ 5</var>，<var>1 ≤ T ≤ 30</var>。</li>
</ul>
<p>Stored edition.</p>]]></hint>
    <source><![CDATA[Stored-edition]]></source>
  </item>
</fps>
