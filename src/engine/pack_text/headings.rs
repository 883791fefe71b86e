//! The title and the heading above a list.

use super::{Candidate, LeftOut, Remarks, SheetRow, doubts::is_question};
use crate::{base::Spelling, engine::PackKind};

/// A heading is looked for this far down.
pub(super) const MOST_ROWS_ON_TOP: usize = 6;

/// What a column may be called, in lower case. An s may follow any.
const OF_WORDS: &str = "word phrase term entry entries wort wörter begriff begriffe ord palabra frase \
    término mot terme parola parole palavra woord woorden słowo hasło sana kelime слово слова \
    λέξη 単語 言葉 ことば お題 用語 词 词语 单词 词汇 詞 詞語 單詞 단어 제시어 كلمة الكلمة كلمات الكلمات מילה शब्द";
const OF_PROMPTS: &str = "prompt question frage fråga pregunta domanda pergunta vraag pytanie вопрос \
    問題 質問 问题 질문 سؤال السؤال";
const OF_TRUTHS: &str = "truth answer meaning definition description bedeutung antwort erklärung \
    betydelse svar förklaring significado definición respuesta définition réponse sens significato \
    definizione risposta definição resposta betekenis antwoord znaczenie значение ответ 意味 答え 定義 \
    意思 释义 定义 答案 뜻 의미 정답 معنى المعنى تعريف التعريف الجواب";
const OF_OTHER_THINGS: &str = "# id no nr number index row rank count frequency difficulty level \
    category categories topic theme type tag language source note comment hint schwierigkeit \
    kategorie svårighet kategori nivå dificultad categoría nivel difficulté catégorie niveau \
    difficoltà categoria сложность категория 番号 難易度 カテゴリ カテゴリー 序号 编号 难度 类别 分类 번호 난이도 \
    رقم الرقم الصعوبة الفئة";
const GRADES: &str = "easy medium hard difficult leicht einfach mittel schwer fácil medio difícil \
    facile moyen difficile lätt medel svår";
/// What gives a first line away as a title.
const IN_TITLES: [&str; 6] = ["words", "word list", "wordlist", "prompts", "questions", "tales"];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Column {
    Entry,
    Truth,
    Other,
}

/// What a cell says that its column holds, if it is a heading that is known.
pub(super) fn column_called(cell: &str) -> Option<Column> {
    let name =
        cell.split(['(', '（']).next()?.trim_end_matches([' ', ':', '：', '.', '*']).to_lowercase();
    let is_in = |names: &str| {
        names.split(' ').any(|known| name == known || name.strip_suffix('s') == Some(known))
    };
    if is_in(OF_WORDS) || is_in(OF_PROMPTS) {
        Some(Column::Entry)
    } else if is_in(OF_TRUTHS) {
        Some(Column::Truth)
    } else {
        is_in(OF_OTHER_THINGS).then_some(Column::Other)
    }
}

pub(super) fn is_grade(text: &str) -> bool {
    let name = text.to_lowercase();
    GRADES.split(' ').any(|grade| grade == name)
}

/// Leaves out Easy, Medium and Hard, from a list that is in such sections from its start.
pub(super) fn drop_grades(candidates: &mut Vec<Candidate>, remarks: &mut Remarks) {
    let is_title = |candidate: &Candidate| is_grade(&candidate.text);
    if candidates.first().is_some_and(is_title) && candidates[1..].iter().any(is_title) {
        for title in candidates.extract_if(.., |it| is_title(it)) {
            remarks.leave_out(title.line, &title.text, LeftOut::Title);
        }
    }
}

fn is_capitalised(text: &str) -> bool {
    !text.starts_with(char::is_lowercase)
}

/// One known name is not enough in a row such as `term | a fixed period`.
pub(super) fn is_heading<'a>(cells: impl Iterator<Item = &'a str>) -> bool {
    let (known, unknown): (Vec<_>, Vec<_>) = cells.partition(|it| column_called(it).is_some());
    let is_label = |cell: &&str| is_capitalised(cell) && cell.split(' ').count() <= 3;
    match (&known[..], &unknown[..]) {
        ([], _) => false,
        ([only], []) => column_called(only) == Some(Column::Entry),
        ([_], unknown) => unknown.iter().all(is_label),
        _ => true,
    }
}

fn find_heading(rows: &[SheetRow], has_columns: bool) -> Option<usize> {
    let could_head = |at: &usize| {
        let (row, width) = (&rows[*at], rows[*at].filled().count());
        let could_be_title = |above: &SheetRow| {
            let text = above.text();
            above.filled().count() < width || (is_capitalised(&text) && text.contains(' '))
        };
        (has_columns || width == 1)
            && is_heading(row.filled())
            && (row.follows_gap || rows[..*at].iter().all(could_be_title))
    };
    // With nothing under it, a row is more likely an entry, unless all of its cells are such names.
    let has_only_names = |row: &SheetRow| {
        row.filled().count() > 1 && row.filled().all(|it| column_called(it).is_some())
    };
    let at = (0..rows.len().min(MOST_ROWS_ON_TOP)).find(could_head)?;
    (at + 1 < rows.len() || has_only_names(&rows[at])).then_some(at)
}

/// How many rows are titles, where there is no heading to end them.
fn count_titles(kind: PackKind, rows: &[SheetRow]) -> usize {
    let is_alone = |row: &SheetRow| row.filled().count() == 1;
    let could_be_title =
        |row: &&SheetRow| is_alone(row) && (!is_question(&row.text()) || row.text().ends_with(':'));
    let on_top = rows.iter().take(3).take_while(could_be_title).count();
    let (Some(first), Some(next)) = (rows.first().filter(|_| on_top > 0), rows.get(on_top.min(1)))
    else {
        return 0;
    };
    let (title, rest) = (first.text(), &rows[on_top..]);
    let words = |row: &SheetRow| row.text().split(' ').count();

    let is_narrower =
        !rest.is_empty() && rest.iter().filter(|row| is_alone(row)).count() * 4 < rest.len();
    let is_set_off = rest.first().is_some_and(|row| row.follows_gap);
    if is_narrower && (is_set_off || is_capitalised(&title)) {
        return on_top;
    }
    let spelt = Spelling::of(&title);
    let is_named = words(first) > 1 && IN_TITLES.iter().any(|it| spelt.holds(&Spelling::of(it)));
    let is_longest = words(first) > 2 && rows[1..].iter().all(|row| words(row) < words(first));
    usize::from(if kind.has_truths() {
        is_named && next.follows_gap
    } else {
        is_named || (next.follows_gap && is_longest)
    })
}

/// Takes away any title and heading, and returns the heading. Without `has_columns`, a row's cells
/// are all entries.
pub(super) fn drop_top(
    kind: PackKind,
    rows: &mut Vec<SheetRow>,
    has_columns: bool,
    remarks: &mut Remarks,
) -> Option<SheetRow> {
    let heading_at = find_heading(rows, has_columns);
    let titles = heading_at.unwrap_or_else(|| count_titles(kind, rows));
    for title in rows.drain(..titles) {
        remarks.leave_out(title.line, &title.text(), LeftOut::Title);
    }
    if heading_at.is_some() {
        let heading = rows.remove(0);
        remarks.leave_out(heading.line, &heading.text(), LeftOut::Heading);
        return Some(heading);
    }
    if let [first, second, rest @ ..] = &rows[..]
        && first.filled().count() == 1
        && second.follows_gap
        && rest.first().is_some_and(|third| !third.follows_gap)
    {
        let why = "this is taken as an entry. If it is a title, put # and a space before it";
        remarks.note(first.line, why);
    }
    None
}
