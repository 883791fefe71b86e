use proptest::prelude::*;
use ratatui::{
    buffer::{Buffer, CellWidth},
    layout::{Position, Rect, Size},
    style::{Color, Modifier, Style},
};

use super::*;
use crate::testing::seeded;

const FULL: Abilities = Abilities { colours: Colours::True, glyphs: Glyphs::Unicode, mouse: true };

fn decode(packets: &[&[u8]]) -> Vec<InputEvent> {
    let mut decoder = Decoder::new(16);
    let mut events: Vec<_> = packets.iter().flat_map(|packet| decoder.feed(packet)).collect();
    events.extend(decoder.give_up());
    events
}

#[test]
fn every_spelling_is_one_key() {
    let spellings: [(&[&[u8]], Key); 11] = [
        (&[b"\x1b[1;3D", b"\x1b[1;5D", b"\x1b\x1b[D", b"\x1bOd"], Key::WordLeft),
        (&[b"\x1b\x7f", b"\x1b\x08"], Key::WordBackspace),
        (&[b"\x1bb"], Key::Alt('b')),
        (&["\x1bи".as_bytes()], Key::Alt('и')),
        (&[b"4", b"\x1bOt"], Key::Char('4')),
        (&[b"+", b"\x1bOk"], Key::Char('+')),
        (&[b"\x1b[A", b"\x1bOA", b"\x1b[1;5A"], Key::Up),
        (&[b"\x7f", b"\x08"], Key::Backspace),
        (&[b"\r", b"\n", b"\r\n", b"\r\0", b"\x1bOM"], Key::Enter),
        (&[b"\x1b[H", b"\x1b[1~", b"\x1bOH"], Key::Home),
        (&[b"\x1b"], Key::Esc),
    ];
    for (spellings, key) in spellings {
        for spelling in spellings {
            assert_eq!(decode(&[spelling]), [InputEvent::Key(key)], "{spelling:?}");
        }
    }
}

#[test]
fn no_alt_key_is_esc_and_then_a_key() {
    for byte in (0..=0x7f).filter(|&byte| byte != 0x1b) {
        let events = decode(&[&[0x1b, byte]]);
        assert!(
            events.len() <= 1 && !events.contains(&InputEvent::Key(Key::Esc)),
            "{byte}: {events:?}"
        );
    }
    assert_eq!(decode(&[b"\x1b\x1b\x1b"]), vec![InputEvent::Key(Key::Esc); 3]);
}

#[test]
fn the_late_rest_of_an_arrow_is_not_letters() {
    for rest in [b"[A", b"OA"] {
        let mut decoder = Decoder::new(16);
        decoder.feed(b"\x1b");
        assert_eq!(decoder.give_up(), [InputEvent::Key(Key::Esc)]);
        assert_eq!(decoder.feed(rest), [InputEvent::Key(Key::Up)]);
    }
}

#[test]
fn a_key_is_read_back_from_its_name() {
    for key in
        [Key::Char('-'), Key::Char(' '), Key::Alt('-'), Key::Ctrl('y'), Key::BackTab, Key::WordLeft]
    {
        assert_eq!(key.to_string().parse(), Ok(key));
    }
}

#[test]
fn unasked_replies_do_nothing_and_swallow_nothing() {
    let replies: [&[u8]; 6] = [
        b"\x1b]11;rgb:1a1a/1b1b/2626\x07",
        b"\x1b]11;rgb:1a1a/1b1b/2626\x1b\\",
        b"\x1bP>|x\x1b\\",
        b"\x1b[?62;4c",
        b"\x1b[12;40R",
        b"\x1b[I",
    ];
    for reply in replies {
        assert_eq!(decode(&[reply, b"q"]), [InputEvent::Key(Key::Char('q'))], "{reply:?}");
    }
    assert_eq!(decode(&[b"\x1b]never ends", b"\x03"]), [InputEvent::Key(Key::Ctrl('c'))]);
}

#[test]
fn clicks_and_pastes_are_not_keys() {
    assert_eq!(
        decode(&[b"\x1b[<0;5;3M\x1b[<0;5;3m"]),
        [InputEvent::Click(Position::new(4, 2)), InputEvent::Release]
    );
    assert_eq!(decode(&[b"\x1b[M %#"]), [InputEvent::Click(Position::new(4, 2))]);
    let paste = b"\x1b[200~q\rx 0123456789abcdef\x1b[201~";
    assert_eq!(decode(&[paste]), [InputEvent::Paste("q\rx 0123456789ab".into())]);
}

#[test]
fn lines_end_in_any_way_and_long_ones_are_refused_at_once() {
    let mut reader = LineReader::new(8, false);
    let lines = reader.feed(b"a4\r\n\nb\xff\n123456789");
    assert_eq!(lines, [Ok("a4".into()), Err(LineError::NotUtf8), Err(LineError::TooLong)]);
    assert_eq!(reader.feed(b"0\nlook"), []);
    assert_eq!(reader.finish(), Some(Ok("look".into())));
}

#[test]
fn a_terminal_gets_echo_and_backspace() {
    let mut reader = LineReader::new(80, true);
    assert_eq!(reader.feed(b"a5\x7f\x1b[A4\r\x03"), [Ok("a4".into()), Err(LineError::Interrupted)]);
    assert_eq!(reader.take_echo(), "a5\x08 \x084\n");
    assert_eq!(reader.feed(b"no\x15say a b\x17c\r"), [Ok("say a c".into())]);
}

#[tokio::test(start_paused = true)]
async fn input_is_paced_after_a_burst() {
    let mut pace = Pace::new(10.try_into().unwrap());
    let start = tokio::time::Instant::now();
    for _ in 0..70 {
        pace.admit().await;
    }
    assert_eq!(start.elapsed().as_millis(), 2000);
}

#[test]
fn lesser_terminals_get_only_what_they_can_show() {
    let mut buffer = Buffer::empty(Rect::new(0, 0, 8, 1));
    buffer.set_string(0, 0, "╭─日", Style::new().fg(Color::Rgb(255, 0, 0)));
    let sent = |colours, glyphs| {
        let mut terminal = Terminal::enter(Size::new(8, 1), Abilities { colours, glyphs, ..FULL });
        terminal.take();
        terminal.present(&buffer);
        String::from_utf8(terminal.take()).unwrap()
    };
    assert_eq!(sent(Colours::None, Glyphs::Ascii), "\x1b[1;1H+-??");
    assert!(sent(Colours::Ansi16, Glyphs::Ascii).contains("\x1b[31m"));
    assert!(sent(Colours::Ansi256, Glyphs::Ascii).contains("\x1b[38;5;196m"));
    assert!(sent(Colours::True, Glyphs::Unicode).contains("\x1b[38;2;255;0;0m╭─"));
}

#[test]
fn a_screen_with_more_symbols_than_there_are_codes_is_still_right() {
    let size = Size::new(80, 8);
    let mut terminal = Terminal::enter(size, FULL);
    let mut emulator = vt100::Parser::new(side(size.height), side(size.width), 0);
    for first in ['一', '丁', '一'] {
        let mut buffer = Buffer::empty(Rect::from(size));
        let rows: Vec<String> = (0..8).map(|y| (first..).skip(39 * y).take(39).collect()).collect();
        (0..).zip(&rows).for_each(|(y, row)| buffer.set_string(0, y, row, Style::new()));
        terminal.present(&buffer);
        emulator.process(&terminal.take());
        let shown = emulator.screen().rows(0, size.width).map(|row| row.trim_end().to_owned());
        assert_eq!(shown.collect::<Vec<_>>(), rows);
    }
}

fn colour() -> impl Strategy<Value = Color> {
    prop_oneof![
        Just(Color::Reset),
        any::<u8>().prop_map(Color::Indexed),
        any::<(u8, u8)>().prop_map(|(r, g)| Color::Rgb(r, g, 9)),
    ]
}

fn stroke() -> impl Strategy<Value = (u16, u16, String, Style)> {
    let style =
        (colour(), colour(), any::<(bool, bool)>()).prop_map(|(fg, bg, (bold, reversed))| {
            let mut modifier = Modifier::empty();
            modifier.set(Modifier::BOLD, bold);
            modifier.set(Modifier::REVERSED, reversed);
            Style::new().fg(fg).bg(bg).add_modifier(modifier)
        });
    (0..24u16, 0..6u16, "([a-c █─日本😀]|e\u{301}){1,8}", style)
}

fn side(length: u16) -> std::num::NonZeroU16 {
    length.try_into().unwrap()
}

fn emulated(colour: Color) -> vt100::Color {
    match colour {
        Color::Indexed(index) => vt100::Color::Idx(index),
        Color::Rgb(r, g, b) => vt100::Color::Rgb(r, g, b),
        _ => vt100::Color::Default,
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_emulator_shows_each_frame(frames in prop::collection::vec(
        (prop::option::weighted(0.1, (2..24u16, 2..6u16)), prop::collection::vec(stroke(), 0..25)),
        1..30,
    )) {
        let mut size = Size::new(20, 5);
        let mut terminal = Terminal::enter(size, FULL);
        let mut emulator = vt100::Parser::new(side(size.height), side(size.width), 0);
        for (resize, strokes) in frames {
            if let Some((width, height)) = resize {
                size = Size::new(width, height);
                terminal.resize(size);
                emulator.screen_mut().set_size(side(height), side(width));
            }
            let mut buffer = Buffer::empty(Rect::new(0, 0, size.width, size.height));
            for (x, y, text, style) in strokes {
                buffer.set_string(x % size.width, y % size.height, text, style);
            }
            terminal.present(&buffer);
            emulator.process(&terminal.take());
            for y in 0..size.height {
                let mut x = 0;
                while x < size.width {
                    let (drawn, shown) = (&buffer[(x, y)], emulator.screen().cell(y, x).unwrap());
                    prop_assert_eq!(drawn.symbol().trim(), shown.contents().trim(), "{},{}", x, y);
                    let is_blank = *drawn == ratatui::buffer::Cell::EMPTY;
                    prop_assert!(is_blank || emulated(drawn.fg) == shown.fgcolor(), "a blank alone may have any ink");
                    prop_assert_eq!(emulated(drawn.bg), shown.bgcolor());
                    prop_assert_eq!(drawn.modifier.contains(Modifier::BOLD), shown.bold());
                    prop_assert_eq!(drawn.modifier.contains(Modifier::REVERSED), shown.inverse());
                    x += drawn.cell_width().max(1);
                }
            }
        }
    }

    #[test]
    fn an_unchanged_frame_sends_nothing(strokes in prop::collection::vec(stroke(), 0..25)) {
        let mut buffer = Buffer::empty(Rect::new(0, 0, 24, 6));
        strokes.into_iter().for_each(|(x, y, text, style)| buffer.set_string(x, y, text, style));
        let mut terminal = Terminal::enter(Size::new(24, 6), FULL);
        terminal.present(&buffer);
        terminal.take();
        terminal.present(&buffer);
        prop_assert_eq!(terminal.take(), b"");
    }

    #[test]
    fn packet_boundaries_do_not_matter(
        text in "(\x1b\\[A|\x1bOB|\r\n|é|日|😀|x|\x1b\\[<0;9;9M|\x1b\\[200~hi\x1b\\[201~){1,12}",
        packet in 1..5usize,
    ) {
        let packets: Vec<_> = text.as_bytes().chunks(packet).collect();
        prop_assert_eq!(decode(&packets), decode(&[text.as_bytes()]));
    }
}

#[tokio::test(start_paused = true)]
async fn a_reader_that_is_held_up_loses_nothing_and_one_that_is_outrun_is_told() {
    static PACKET: [u8; 32 * 1024] = [b'x'; _];
    for (delay, keeps_up) in [(500, true), (5000, false)] {
        let inbox = Inbox::default();
        let send = async {
            for _ in 0..20 {
                inbox.push(&PACKET).await;
            }
            inbox.end();
        };
        let read = async {
            tokio::time::sleep(std::time::Duration::from_millis(delay)).await;
            let mut total = 0;
            loop {
                match inbox.next().await {
                    Received::Bytes(bytes) => total += bytes.len(),
                    last => break (total, last),
                }
            }
        };
        let expected =
            if keeps_up { (20 * PACKET.len(), Received::End) } else { (0, Received::Flood) };
        assert_eq!(tokio::join!(send, read).1, expected);
    }
}
