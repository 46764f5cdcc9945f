// Generated from src/service/ by `npm run types`. Do not edit.

/**
 * The result of the request of the same name.
 */
export type Answer =
  | { type: "position"; value: Standing }
  | { type: "pdn"; value: string }
  | { type: "open"; value: OpenedFile }
  | { type: "list"; value: GameList }
  | { type: "tree"; value: TreeView }
  | { type: "game"; value: GameView }
  | { type: "read"; value: Pasted }
  | { type: "arrange" }
  | { type: "save" }
  | { type: "diagram"; value: string }
  | { type: "exercises"; value: ExerciseList }
  | { type: "save-exercises" }
  | { type: "analyse" }
  | { type: "score"; value: Thoughts }
  | { type: "play"; value: Step }
  | { type: "hint"; value: Step }
  | { type: "offer-draw"; value: boolean }
  | { type: "review"; value: GameView }
  | { type: "find-exercises"; value: Array<FoundExercise> }
  | { type: "refute"; value: Refutation };

/**
 * A text for a page, which shows it in the browser's language.
 */
export type Bilingual = {
  /**
   * In English.
   */
  en: string;
  /**
   * In Russian.
   */
  ru: string;
};

/**
 * A move of the book.
 */
export type BookRow = {
  /**
   * The move.
   */
  step: Step;
  /**
   * Its score.
   */
  evaluation: Evaluation;
};

/**
 * A move of the opening tree.
 */
export type BranchView = {
  /**
   * The move.
   */
  step: Step;
  /**
   * The games in which it was played.
   */
  results: Results;
};

/**
 * One side's clock, in milliseconds.
 */
export type ClockView = {
  /**
   * The time that is left.
   */
  left: number;
  /**
   * What each move adds.
   */
  increment: number;
};

/**
 * A side.
 */
export type ColorView = "white" | "black";

/**
 * The count towards a move limit.
 */
export type CountdownView = {
  /**
   * The rule that sets the limit.
   */
  reason: EndingReason;
  /**
   * The plies counted so far.
   */
  plies: number;
  /**
   * The plies at which the game is drawn.
   */
  limit: number;
};

/**
 * The end of a game.
 */
export type Ending = {
  /**
   * Nobody, in a draw.
   */
  winner: ColorView | null;
  /**
   * The rule that ended it.
   */
  reason: EndingReason;
};

/**
 * A rule that ends a game.
 */
export type EndingReason =
  "no-pieces" | "no-moves" | "repetition" | "king-moves" | "three-kings" | "unchanged-material" | "long-diagonal";

/**
 * A score as a page shows it, from White's side.
 */
export type Evaluation = {
  /**
   * `+0.25`, `#-3` where Black wins in three moves, or `+−` where White wins by the tables.
   */
  text: string;
  /**
   * White's share of a bar or a graph, from 0 to 1. A lead of one man fills most of it.
   */
  share: number;
};

/**
 * The form in which exercises are saved.
 */
export type ExerciseFormat = "pdn" | "html";

/**
 * The exercises of a source.
 */
export type ExerciseList = {
  /**
   * From the easiest to the hardest.
   */
  exercises: Array<ExerciseView>;
  /**
   * Why some were left out, if they were.
   */
  warning: Bilingual | null;
};

/**
 * Which exercises are meant.
 */
export type ExerciseSource = "starter" | "collection";

/**
 * An exercise to solve.
 */
export type ExerciseView = {
  /**
   * The position with the names of its game, and no moves.
   */
  game: GameView;
  /**
   * What the side to move has to reach.
   */
  goal: Goal;
  /**
   * From 1 to 5.
   */
  grade: number;
  /**
   * The solver's moves and the replies.
   */
  solution: Array<Step>;
  /**
   * Moves that do as well as the last one of the solution.
   */
  alsoRight: Array<Step>;
  /**
   * What follows that one.
   */
  sequel: Array<Step>;
};

/**
 * One report of an analysis.
 */
export type Finding = Knowledge | Thoughts;

/**
 * An exercise that was found in a game.
 */
export type FoundExercise = {
  /**
   * Its position.
   */
  fen: string;
  /**
   * Its text in a file.
   */
  pdn: string;
};

/**
 * One page of the games that fit a query.
 */
export type GameList = {
  /**
   * The number of those that fit.
   */
  total: number;
  /**
   * Up to a hundred of them.
   */
  rows: Array<GameRow>;
};

/**
 * A game in a list.
 */
export type GameRow =
  | {
      /**
       * Its place in the collection, from zero.
       */
      index: number;
      /**
       * White, Black, the event, the date and the result.
       */
      columns: Array<string>;
      /**
       * Its first moves, which tell apart games without names.
       */
      opening: Array<string>;
    }
  | {
      /**
       * Its place in the collection, from zero.
       */
      index: number;
      /**
       * Why not.
       */
      error: Bilingual;
    };

/**
 * A [`GameRecord`] for JSON, with a review's comments turned into data.
 */
export type GameView = {
  tags: { [key in string]: string };
  start: string;
  firstNumber: number;
  comments: Array<string>;
  result: string | null;
  /**
   * A move comes after its parent, and the first child of each continues its line.
   */
  nodes: Array<NodeView>;
};

/**
 * What the solver has to reach.
 */
export type Goal = "win" | "draw";

/**
 * What takes a search.
 */
export type Job =
  | {
      type: "analyse";
      /**
       * The position.
       */
      line: MoveHistory;
      /**
       * How many lines. With zero there is no search.
       */
      lines: number;
    }
  | {
      type: "score";
      /**
       * The position.
       */
      line: MoveHistory;
      /**
       * The moves.
       */
      moves: Array<string>;
    }
  | {
      type: "play";
      /**
       * The position.
       */
      line: MoveHistory;
      /**
       * The skill, from 1 to 10.
       */
      level: number;
      /**
       * The engine's clock, if the game has one.
       */
      clock: ClockView | null;
    }
  | {
      type: "hint";
      /**
       * The position.
       */
      line: MoveHistory;
    }
  | {
      type: "offer-draw";
      /**
       * The position.
       */
      line: MoveHistory;
    }
  | {
      type: "review";
      /**
       * The game.
       */
      game: GameView;
      /**
       * The time for each position.
       */
      millis: number;
    }
  | {
      type: "find-exercises";
      /**
       * The game.
       */
      game: GameView;
    }
  | {
      type: "refute";
      /**
       * The position before it.
       */
      line: MoveHistory;
      /**
       * The try.
       */
      move: string;
      /**
       * What it had to reach.
       */
      goal: Goal;
    }
  | { type: "stop" };

/**
 * What is known without a search.
 */
export type Knowledge = {
  /**
   * The book's moves.
   */
  book: Array<BookRow>;
  /**
   * The tables' verdict on each move, best first.
   */
  tables: Array<TableRow>;
};

/**
 * The language of a review's comments.
 */
export type Language = "en" | "ru";

/**
 * A move that can be entered.
 */
export type LegalMove = {
  /**
   * The move.
   */
  step: Step;
  /**
   * Every way to make it.
   */
  routes: Array<RouteView>;
};

/**
 * The play that the engine expects.
 */
export type LineView = {
  /**
   * Its score, which is `=` for a proved draw.
   */
  evaluation: Evaluation;
  /**
   * Its moves. Those of a line that is not whole are cut short.
   */
  steps: Array<Step>;
  /**
   * Whether its score is a proved win or loss, which the moves then show.
   */
  isWhole: boolean;
};

/**
 * A position with the moves that led to it.
 */
export type MoveHistory = {
  /**
   * The FEN of the first position.
   */
  start: string;
  /**
   * The moves since.
   */
  moves: Array<string>;
};

/**
 * The progress of the request of the same name.
 */
export type News =
  | { type: "open"; value: number }
  | { type: "save"; value: string }
  | { type: "save-exercises"; value: string }
  | { type: "analyse"; value: Finding }
  | { type: "review"; value: number };

export type NodeView = {
  parent: number | null;
  move: string;
  fen: string;
  marks?: Array<string>;
  before?: Array<string>;
  comments?: Array<string>;
  label?: Remark | null;
  note?: NoteView | null;
};

export type NoteView = {
  evaluation: Evaluation;
  text: Bilingual;
  /**
   * For White, in hundredths of a man.
   */
  score: number;
  remarks: Array<Remark>;
  /**
   * The move had a mark before the review, which therefore set none.
   */
  hasOwnMark: boolean;
};

/**
 * What a file turned out to hold.
 */
export type OpenedFile = {
  /**
   * The number of its games, unreadable ones included.
   */
  games: number;
  /**
   * The encoding that was used, if it may be the wrong one: it is a guess other than UTF-8 or
   * UTF-16, or some of the bytes do not fit it.
   */
  encoding: string | null;
};

/**
 * A stretch of a collection. Together they go through the open file from its start, as a patch does.
 */
export type Part =
  | {
      kind: "kept";
      /**
       * How many.
       */
      count: number;
    }
  | { kind: "dropped" }
  | {
      kind: "own";
      /**
       * The page's name for this version of it.
       */
      id: string;
      /**
       * The game, unless the last arrangement had it.
       */
      game: GameView | null;
    };

/**
 * What a text holds.
 */
export type Pasted =
  | {
      kind: "game";
      /**
       * A position is a game without moves.
       */
      game: GameView;
    }
  | { kind: "several" }
  | {
      kind: "fault";
      /**
       * Why not.
       */
      error: Bilingual;
      /**
       * Where the fault starts, in units of UTF-16, as a page counts.
       */
      start: number;
      /**
       * Where it ends.
       */
      end: number;
    };

/**
 * What is answered without a search.
 */
export type Question =
  | {
      type: "position";
      /**
       * The position.
       */
      line: MoveHistory;
    }
  | {
      type: "pdn";
      /**
       * The game.
       */
      game: GameView;
      /**
       * The language of a review's remarks.
       */
      language: Language;
      /**
       * Whether a review's scores are written. They are left out for printing.
       */
      scores: boolean;
    }
  | {
      type: "open";
      /**
       * The name of its encoding. Without one, it is guessed.
       */
      encoding: string | null;
    }
  | {
      type: "read";
      /**
       * FEN or PDN, with `\n` for each line end.
       */
      text: string;
    }
  | {
      type: "arrange";
      /**
       * Its parts, in order.
       */
      parts: Array<Part>;
      /**
       * The language of a review's remarks.
       */
      language: Language;
    }
  | { type: "save" }
  | {
      type: "list";
      /**
       * Words that must all be in a game's tags.
       */
      query: string;
      /**
       * How many of those games the page has already.
       */
      skip: number;
      /**
       * The games to look among, unless it is all of them.
       */
      among: Selection | null;
    }
  | {
      type: "tree";
      /**
       * The position and the games.
       */
      among: Selection;
    }
  | {
      type: "game";
      /**
       * Its place in the file, from zero.
       */
      index: number;
    }
  | {
      type: "diagram";
      /**
       * The position.
       */
      fen: string;
      /**
       * Whether Black is at the bottom.
       */
      flipped: boolean;
    }
  | {
      type: "exercises";
      /**
       * Which.
       */
      source: ExerciseSource;
    }
  | {
      type: "save-exercises";
      /**
       * Which.
       */
      source: ExerciseSource;
      /**
       * The kind of file.
       */
      format: ExerciseFormat;
    };

/**
 * What the engine makes of a try.
 */
export type Refutation = {
  /**
   * What the try comes to.
   */
  outcome: TryOutcome;
  /**
   * The best play after it.
   */
  steps: Array<Step>;
};

/**
 * One sentence of a review.
 */
export type Remark =
  | "inaccuracy"
  | "mistake"
  | "blunder"
  | "losing"
  | "missed-win"
  | "missed-combination"
  | "allows-combination"
  | "missed-only-move"
  | "only-move"
  | "combination"
  | "by-tables"
  | "better"
  | "refutation";

/**
 * A message to a page: `{"id": 1, "result": {"type": "offer-draw", "value": true}}`.
 */
export type Reply = {
  /**
   * The number of the request, or zero if it had none.
   */
  id: number;
} & ({ progress: News } | { result: Answer | null } | { error: Bilingual });

/**
 * A message from a page: `{"id": 1, "job": {"type": "stop"}}`.
 */
export type Request = {
  /**
   * The page's number for it, which each reply repeats.
   */
  id: number;
} & ({ question: Question } | { job: Job });

/**
 * How some games ended.
 */
export type Results = {
  /**
   * All of them, with those that have no result.
   */
  games: number;
  /**
   * White's wins.
   */
  white: number;
  /**
   * The draws.
   */
  draws: number;
  /**
   * Black's wins.
   */
  black: number;
};

/**
 * One way to make a move.
 */
export type RouteView = {
  /**
   * The squares that the piece stands on, from first to last.
   */
  stops: Array<string>;
  /**
   * The squares of the pieces that it jumps, in order.
   */
  victims: Array<string>;
};

/**
 * The games that reach a position.
 */
export type Selection = {
  /**
   * The position.
   */
  fen: string;
  /**
   * Whose games they are. A blank name stands for everyone.
   */
  player: string;
  /**
   * That player's colour, unless either will do.
   */
  color: ColorView | null;
};

/**
 * How a game stands.
 */
export type Standing = {
  /**
   * The legal moves.
   */
  legal: Array<LegalMove>;
  /**
   * Whether they are captures.
   */
  mustCapture: boolean;
  /**
   * How the game has ended, if it has.
   */
  ending: Ending | null;
  /**
   * The nearest move limit.
   */
  countdown: CountdownView | null;
  /**
   * How often the position has stood, this time included.
   */
  occurrences: number;
};

/**
 * A move with the position that it leads to.
 */
export type Step = {
  /**
   * The move's text.
   */
  move: string;
  /**
   * The position after it.
   */
  fen: string;
};

/**
 * What the tables say of a move.
 */
export type TableRow = {
  /**
   * The move.
   */
  step: Step;
  /**
   * The result for the side that plays it.
   */
  result: WdlView;
  /**
   * Unless it is a plain draw, the plies until progress.
   */
  plies: number | null;
};

/**
 * What a search has found so far.
 */
export type Thoughts = {
  /**
   * The last depth that is complete.
   */
  depth: number;
  /**
   * Nodes a second.
   */
  speed: number;
  /**
   * The best lines, best first.
   */
  lines: Array<LineView>;
  /**
   * Whether the result of the position is certain.
   */
  isProved: boolean;
};

/**
 * What was played in a position.
 */
export type TreeView = {
  /**
   * The games that reach it, with those that end in it.
   */
  results: Results;
  /**
   * The moves, the most played first.
   */
  branches: Array<BranchView>;
};

/**
 * What a try comes to.
 */
export type TryOutcome = "loses" | "misses-win" | "unclear" | "works";

/**
 * The result of an ending with best play.
 */
export type WdlView = "loss" | "spoiled-loss" | "draw" | "spoiled-win" | "win";
