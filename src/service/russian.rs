//! The errors, in Russian. No match has a catch-all, so that a new error gets its words.

use super::exercises::MOST_EXERCISES;
use super::failure::Failure;
use crate::engine::OptionError;
use crate::exercises::ExerciseError;
use crate::notation::{FenError, MoveError, PrintedError, SquareError};
use crate::openings::OpeningsError;
use crate::pdn::{GameError, MAX_GAME_BYTES, MAX_NESTING, Problem, ReadError};
use crate::review::ViewError;
use crate::rules::{Color, SetupError};
use crate::search::ResourceError;

pub(super) fn failure(failure: &Failure) -> String {
    match failure {
        Failure::Request(_) => "программа не поняла запрос; обновите страницу".into(),
        Failure::Fen(error) | Failure::View(ViewError::Fen(error)) => fen(error),
        Failure::Move(error) | Failure::View(ViewError::Move(error)) => bad_move(error),
        Failure::View(ViewError::Order) => "ход записан раньше того, за которым он следует".into(),
        Failure::View(ViewError::TooDeep) => problem(&Problem::TooDeep),
        Failure::Read(ReadError::Game(error)) | Failure::List(OpeningsError::Pdn(ReadError::Game(error))) => {
            let GameError { game, line, problem: cause } = error;
            format!("партия {game}, строка {line}: {}", problem(cause))
        }
        Failure::Read(ReadError::Io(_))
        | Failure::List(OpeningsError::Io(_) | OpeningsError::Pdn(ReadError::Io(_))) => {
            "это не текстовый файл, или нужно указать его кодировку".into()
        }
        Failure::List(OpeningsError::Fen(line, error)) => format!("строка {line}: {}", fen(error)),
        Failure::List(OpeningsError::Encoding(line, cause)) => format!("строка {line}: {}", problem(cause)),
        Failure::Empty | Failure::List(OpeningsError::Empty) => "здесь нет ни партии, ни позиции".into(),
        Failure::Unreadable(message) => message.ru.clone(),
        Failure::Resource(error) | Failure::Option(OptionError::Resource(error)) => match error {
            ResourceError::Hash(mib, _) => format!("не хватает памяти для хеш-таблицы в {mib} МиБ"),
            ResourceError::Threads(threads, _) => format!("не удалось запустить потоки поиска ({threads})"),
        },
        Failure::Option(OptionError::File(_)) => "не удалось прочитать нейросеть или дебютную книгу".into(),
        Failure::Option(OptionError::NoFolder(path)) => format!("нет папки {}", path.display()),
        Failure::NoSuchGame => "файл уже закрыт; откройте его снова".into(),
        Failure::Damaged => "среди партий файла есть нулевые байты, поэтому их можно сохранять только по одной".into(),
        Failure::Exercise(number, cause) => format!("партия {number}: {}", exercise(cause)),
        Failure::TooManyExercises => format!("доска берёт из файла только первые {MOST_EXERCISES} упражнений"),
        Failure::Level(level) => format!("нет уровня {level}"),
        Failure::Encoding(name) => format!("нет кодировки «{name}»"),
    }
}

fn exercise(error: &ExerciseError) -> String {
    match error {
        ExerciseError::Goal(text) => format!("в теге Exercise стоит «{text}», а должно быть win или draw"),
        ExerciseError::Grade(text) => format!("в теге Grade стоит «{text}», а должно быть число от 1 до 5"),
        ExerciseError::Solution(error) => format!("тег Solution, ход {}: {}", error.number, bad_move(&error.cause)),
        ExerciseError::AlsoRight(cause) => format!("тег AlsoRight: {}", bad_move(cause)),
        ExerciseError::NoSolution => "в упражнении нет ни ходов, ни тега Solution".into(),
    }
}

fn problem(problem: &Problem) -> String {
    match problem {
        Problem::Move { number, black, cause } => {
            format!("ход {number}{} {}", if *black { "..." } else { "." }, bad_move(cause))
        }
        Problem::Fen(error) => format!("неверный тег FEN: {}", fen(error)),
        Problem::UnknownSide => "в теге FEN вместо очереди хода стоит ?, а первого хода нет".into(),
        Problem::OtherGame(_) => "это не русские шашки".into(),
        Problem::BadTag(text) => format!("«{text}» не тег вида [Event \"Финал\"]"),
        Problem::RepeatedTag(name) => format!("тег {name} указан дважды с разными значениями"),
        Problem::TwoResults(tag, end) => format!("в теге Result стоит {tag}, а после ходов {end}"),
        Problem::UnclearResult(text) => format!(
            "«{text}» может быть концом этой партии или заголовком следующей; пишите результат сразу за последним ходом"
        ),
        Problem::OpenComment => "комментарий не закрыт скобкой }".into(),
        Problem::BraceInComment(line) => {
            format!("в комментарии, начатом в строке {line}, стоит {{; не пропущена ли его }}?")
        }
        Problem::OpenVariation => "вариант не закрыт скобкой )".into(),
        Problem::LoneVariation => "вариант заменяет ход, которого в партии нет".into(),
        Problem::Unexpected(text) => format!("лишнее «{text}»; комментарии пишутся в фигурных скобках"),
        Problem::Setup => "позицию можно задать только в начале партии, тегом FEN".into(),
        Problem::NotAGame(text) => {
            format!("это не партия: «{text}»; комментарий пишется в фигурных скобках, а партия с тегами")
        }
        Problem::Encoding(name) => format!("текст записан не в {name}; укажите его кодировку"),
        Problem::TooDeep => format!("вложенность вариантов больше {MAX_NESTING}"),
        Problem::TooLong => format!("партия длиннее {} МиБ", MAX_GAME_BYTES >> 20),
    }
}

fn fen(error: &FenError) -> String {
    let side = |color: &Color| if *color == Color::White { "белых" } else { "чёрных" };
    match error {
        FenError::TooLong => "запись FEN слишком длинная".into(),
        FenError::Side(text) => format!("FEN начинается с очереди хода, W или B, как в W:Wa1,Kc3:Bh8, а не с «{text}»"),
        FenError::Field(text) => format!("список шашек начинается с W или B, а здесь «{text}»"),
        FenError::MissingList(color) => format!("нет списка шашек {}", side(color)),
        FenError::RepeatedList(color) => format!("шашки {} перечислены дважды", side(color)),
        FenError::Range(text) => format!("«{text}» не диапазон полей вида 21-32"),
        FenError::MissingComma(text) => format!("перед «{text}» пропущена запятая или двоеточие"),
        FenError::Printed(PrintedError::Word(text)) => {
            format!("непонятно «{text}»; пишите так: Белые: e1, f2, дамка c3. Чёрные: b4, b6. Ход чёрных")
        }
        FenError::Printed(PrintedError::Stray(text)) => format!("{text} нет ни в списке белых, ни в списке чёрных"),
        FenError::Printed(PrintedError::Kings) => {
            "неясно, какие шашки — дамки; пишите «дамка c3, e1» для одной или «дамки c3, e1; простые f2»".into()
        }
        FenError::Printed(PrintedError::Turn) => {
            "неясно, чей ход; напишите «Ход белых» или «Ход чёрных» в одной строке с позицией".into()
        }
        FenError::Printed(PrintedError::Count(color, said, listed)) => {
            format!("шашек у {} указано {said}, а перечислено {listed}", side(color))
        }
        FenError::Square(cause) => square(cause),
        FenError::Setup(SetupError::SquareUsedTwice(square)) => format!("поле {square} занято дважды"),
        FenError::Setup(SetupError::TooManyPieces(color, _)) => format!("у {} больше двенадцати шашек", side(color)),
        FenError::Setup(SetupError::UncrownedMan(color, square)) => {
            format!("простая шашка {} стоит на дамочном поле {square}", side(color))
        }
    }
}

fn bad_move(error: &MoveError) -> String {
    match error {
        MoveError::Syntax(text) => format!("«{text}» не ход; пишите c3-d4 или c3:e5"),
        MoveError::Square { text, cause } => format!("«{text}» не ход: {}", square(cause)),
        MoveError::Illegal { text, legal, .. } if legal.is_empty() => format!("«{text}» невозможен: партия окончена"),
        MoveError::Illegal { text, legal, must_capture: true } => {
            format!("«{text}» невозможен: бить обязательно; возможны {}", legal.join(", "))
        }
        MoveError::Illegal { text, legal, .. } => format!("«{text}» невозможен; возможны {}", legal.join(", ")),
        MoveError::Ambiguous { text, candidates } => format!("«{text}» неоднозначен: {}", candidates.join(" или ")),
        MoveError::AfterGap(text) => format!("перед «{text}» пропущен ход"),
        MoveError::GapOrReply(text) => {
            format!("перед «{text}» пропущен ход; если же пронумерован каждый полуход, запишите этот ход полностью")
        }
        MoveError::Misnumbered(text) => format!("у «{text}» номер более раннего хода"),
    }
}

fn square(error: &SquareError) -> String {
    match error {
        SquareError::Light(name) => format!("поле {name} светлое"),
        SquareError::Unknown(text) => format!("«{text}» не поле (от a1 до h8 или от 1 до 32)"),
    }
}
