//! The editorial: each subtask's intended idea, what times out and why, and drawn examples.

use super::Document;
use crate::dataset::{Ladder, Pace};
use crate::{CREDIT, Edition, Statement, Subtask, drawing, markdown, subtask_line};
use tempter_generators::example;
use tempter_maze::Case;
use tempter_maze::solve::cost::ReferenceSolution;
use tempter_maze::solve::solve;
use tempter_plumbing::wording::number;

/// Each list follows [`ReferenceSolution::LADDER`].
struct Words {
    title: &'static str,
    introduction: &'static str,
    whole_problem: &'static str,
    ideas: [&'static str; 4],
    too_slow: [&'static str; 4],
    too_slow_heading: &'static str,
    proof: &'static str,
    yes_example: &'static str,
    no_examples: [&'static str; 4],
    mistakes: &'static str,
    source: &'static str,
}

const ENGLISH: Words = Words {
    title: "{title}: editorial",
    introduction: "We need a path of exactly $T$ steps that enters no cell twice. The shortest path does not \
        tell whether there is one, so a breadth-first search is wrong. Use a depth-first search (DFS) with \
        backtracking: mark a cell on entering it, try each neighbour, and remove the mark on leaving. There are \
        very many paths, so the search needs pruning.",
    whole_problem: "The solution",
    ideas: [
        "Backtracking is enough here. Stop a path when it reaches the door, or when the Manhattan distance to the \
         door is more than the steps that are left. Stop the whole search at the first success.",
        "Colour the maze like a chessboard. Every step changes the colour, so $T$ must have the parity of the \
         Manhattan distance from the start to the door. If it does not, answer at once. Otherwise, search.",
        "Test parity first: on a chessboard every step changes the colour. A path of $T$ steps also needs $T + 1$ \
         open cells, so count them. In the search, stop at the door, and where the Manhattan distance to it is more \
         than the steps that are left.",
        "Test parity and the number of open cells first. Then, at each cell of the search, flood-fill the cells \
         that are still free. They must include the door. Steps alternate between the two colours of a chessboard, \
         so they must also include enough cells of each colour for the steps that are left.",
    ],
    too_slow: [
        "A DFS without the parity test. If $T$ has the wrong parity on an open board, it tries every path.",
        "A DFS with only the parity test. It tries every path, even if $T$ is more than the number of open cells.",
        "A DFS that prunes only by parity, distance and the number of cells. It does not see that the door is \
         cut off, or that one colour has too few cells.",
        "A DFS with a flood fill. Some mazes pass all of its tests, and still have no path.",
    ],
    too_slow_heading: "What times out:",
    proof: " On one test it enters over {cells} cells.",
    yes_example: "Here is a path for $T = {time}$. The numbers show the order of the steps.",
    no_examples: [
        "Here $T = {time}$. The door is near enough, but the search tries every path, and none has this length.",
        "Here $T = {time}$, which has the wrong parity. No search is needed.",
        "Here $T = {time}$, but there are too few open cells. No search is needed.",
        "Here $T = {time}$. The first flood fill does not reach the door, so the search ends at once.",
    ],
    mistakes: "## Common mistakes\n\n\
        - The start is not marked, or a path goes on through the door.\n\
        - A mark is not removed, or a cell is skipped because another path reached it at the same second.\n\
        - The parity test takes the remainder of a negative number.",
    source: "Source",
};

const CHINESE: Words = Words {
    title: "{title}：题解",
    introduction: "我们要找一条恰好 $T$ 步、且不重复进入任何格子的路径。最短路不能说明这样的路径是否存在，所以广度优先搜索是错的。\
        应当使用带回溯的深度优先搜索（DFS）：进入格子时打上标记，依次尝试相邻的格子，离开时撤销标记。路径非常多，因此需要剪枝。",
    whole_problem: "解法",
    ideas: [
        "这里只需要回溯。走到门，或者到门的曼哈顿距离大于剩余步数时，就放弃当前路径。找到一条路径后立即结束整个搜索。",
        "把迷宫像国际象棋棋盘那样黑白染色。每走一步颜色都会改变，所以 $T$ 必须与起点到门的曼哈顿距离同奇偶。\
         奇偶性不同就直接回答，否则再搜索。",
        "先做奇偶性剪枝：黑白染色后，每走一步颜色都会改变。$T$ 步的路径还需要 $T + 1$ 个空格，所以先数一数空格。\
         搜索时，走到门，或者到门的曼哈顿距离大于剩余步数，就放弃当前路径。",
        "先检查奇偶性和空格总数。然后在搜索的每一步，对尚未走过的格子做一次洪水填充。填充到的格子必须包含门；\
         由于黑白两色交替出现，每种颜色的格子还必须够走完剩余的步数。",
    ],
    too_slow: [
        "没有奇偶性剪枝的 DFS。在空旷的迷宫里，如果 $T$ 的奇偶性不对，它会枚举所有路径。",
        "只有奇偶性剪枝的 DFS。即使 $T$ 超过了空格总数，它也会枚举所有路径。",
        "只按奇偶性、距离和空格总数剪枝的 DFS。它看不出门已被隔断，或者某种颜色的格子不够。",
        "带洪水填充的 DFS。有些迷宫能通过它的全部检查，却仍然无解。",
    ],
    too_slow_heading: "会超时的做法：",
    proof: "它在一个测试点上进入格子超过 {cells} 次。",
    yes_example: "下面是 $T = {time}$ 时的一条路径，数字表示先后顺序。",
    no_examples: [
        "这里 $T = {time}$。门并不算远，但搜索完所有路径，也没有一条是这个长度。",
        "这里 $T = {time}$，奇偶性不对，无需搜索。",
        "这里 $T = {time}$，但空格不够，无需搜索。",
        "这里 $T = {time}$。第一次洪水填充就到不了门，搜索立即结束。",
    ],
    mistakes: "## 常见错误\n\n\
        - 没有标记起点，或者路径穿过了门。\n\
        - 没有撤销标记，或者因为别的路径在同一秒到过某格就跳过它。\n\
        - 判断奇偶性时对负数取了余。",
    source: "来源",
};

/// For each reference solution, a NO that shows its idea.
const SHOWS_IDEA: [fn(&Case) -> bool; 4] = [
    |case| is_near_enough(case) && !case.is_trivial_no() && !solve(case),
    |case| {
        is_near_enough(case) && !case.has_right_parity() && case.steps() < case.maze.open_count()
    },
    |case| {
        is_near_enough(case) && case.has_right_parity() && case.steps() >= case.maze.open_count()
    },
    |case| case.maze.distance().is_none() && !case.is_trivial_no(),
];

fn is_near_enough(case: &Case) -> bool {
    case.maze
        .distance()
        .is_some_and(|distance| distance < case.steps())
}

impl Document {
    /// Without a ladder, only what the plan makes too slow is said to be.
    pub fn editorial(edition: &Edition, statement: &Statement, ladder: Option<&Ladder>) -> Self {
        let words = if statement.phrases.code == "zh" {
            &CHINESE
        } else {
            &ENGLISH
        };
        let mut shown = Vec::new();
        let mut blocks = vec![words.introduction.to_owned()];
        for (index, (subtask, stage)) in edition.stages().into_iter().enumerate() {
            if subtask.is_some() {
                blocks.push(format!("## {}", markdown::escaped(&stage.name)));
                blocks.push(subtask_line(
                    &statement.language,
                    index + 1,
                    &stage,
                    edition,
                ));
            } else {
                blocks.push(format!("## {}", words.whole_problem));
            }
            let pace = |rung: usize| ladder.map(|ladder| ladder.rungs[rung].subtasks[index].pace);
            blocks.extend(words.on_stage(edition, &stage, pace, &mut shown));
        }
        blocks.extend([words.mistakes.into(), format!("## {}", words.source)]);
        if edition.source != CREDIT {
            blocks.push(markdown::escaped(&edition.source));
        }
        blocks.push(format!("{CREDIT}.\n"));
        Self {
            language: statement.language.clone(),
            title: words.title.replace("{title}", &statement.title),
            body: blocks.join("\n\n"),
            images: Default::default(),
        }
    }
}

impl Words {
    /// `shown` are the examples so far.
    fn on_stage(
        &self,
        edition: &Edition,
        stage: &Subtask,
        pace: impl Fn(usize) -> Option<Pace>,
        shown: &mut Vec<Case>,
    ) -> Vec<String> {
        let ladder = ReferenceSolution::LADDER;
        let intended = stage.goal.intended.unwrap_or(ReferenceSolution::Plain);
        let idea = ladder
            .iter()
            .position(|&solution| solution == intended)
            .unwrap_or_default();
        let mut blocks = vec![self.ideas[idea].to_owned()];

        let has_detour = |case: &Case| is_near_enough(case) && solve(case) && !shown.contains(case);
        let yes = example(stage.bounds, &has_detour).or_else(|| example(stage.bounds, &solve));
        let no = example(stage.bounds, &SHOWS_IDEA[idea]);
        for (sentence, case) in [(self.yes_example, yes), (self.no_examples[idea], no)] {
            if let Some(case) = case.filter(|case| !shown.contains(case)) {
                shown.push(case);
                blocks.extend([
                    sentence.replace("{time}", &case.time.to_string()),
                    drawing(&case, &edition.io),
                ]);
            }
        }

        let mut items = String::new();
        for (rung, solution) in ladder.into_iter().enumerate() {
            if pace(rung).map_or(stage.goal.too_slow == Some(solution), |pace| {
                pace == Pace::TooSlow
            }) {
                let cells = number(solution.hopeless_cost(edition.time_limit()));
                items += &format!(
                    "\n- {}{}",
                    self.too_slow[rung],
                    self.proof.replace("{cells}", &cells)
                );
            }
        }
        if !items.is_empty() {
            blocks.push(format!("{}\n{items}", self.too_slow_heading));
        }
        blocks
    }
}
