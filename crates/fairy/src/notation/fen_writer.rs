//! Writing FEN.

use tabiya_chess::{Color, Wing};

use crate::{Position, Square};

impl Position {
    /// The position as FEN. It has an en passant square only if the capture is legal.
    pub fn fen(&self) -> String {
        let board = &self.board;
        let ranks: Vec<String> =
            (0..self.rules().ranks).rev().map(|it| self.rank_text(it)).collect();
        let or_dash = |field: String| if field.is_empty() { "-".into() } else { field };
        let mut fields = vec![
            ranks.join("/") + &self.hands_text(),
            board.turn.pick("w", "b").into(),
            or_dash(Color::ALL.into_iter().flat_map(|it| self.castling_letters(it)).collect()),
            or_dash(self.passage_squares().iter().map(Square::to_string).collect()),
        ];
        if self.rules().counts_checks {
            fields.push(format!("{}+{}", board.checks_left[0], board.checks_left[1]));
        }
        fields.extend([board.clock, board.move_number].map(|counter| counter.to_string()));
        fields.join(" ")
    }

    fn hands_text(&self) -> String {
        let letters = |color| {
            let held = self.hand(color).into_iter();
            held.flat_map(move |(piece, count)| (0..count).map(move |_| piece.kind.letter(color)))
        };
        let letters: String = Color::ALL.into_iter().flat_map(letters).collect();
        if self.rules().has_hands() { format!("[{letters}]") } else { String::new() }
    }

    fn rank_text(&self, rank: u8) -> String {
        let (mut text, mut gap) = (String::new(), 0);
        let end_gap = |text: &mut String, gap: u8| text.extend((gap > 0).then(|| gap.to_string()));
        for square in (0..self.rules().files).filter_map(|file| Square::new(file, rank)) {
            let Some(color) = self.board.color_on(square) else {
                gap += 1;
                continue;
            };
            end_gap(&mut text, std::mem::take(&mut gap));
            let token = self.board.token_on(square);
            text.extend(token.is_upgraded().then_some('+'));
            text.push(token.original().letter(color));
            text.extend(token.is_former_pawn().then_some('~'));
        }
        end_gap(&mut text, gap);
        text
    }

    /// `K` and `Q`, or the rook's file where those would be read as another rook.
    fn castling_letters(&self, color: Color) -> impl Iterator<Item = char> {
        let rooks = self.board.castling[color.index()].rooks;
        Wing::ALL.into_iter().zip(rooks).filter_map(move |(wing, rook)| {
            let letter = match wing {
                _ if self.rules().castling.is_chess960
                    || rook != self.board.usual_rook(self.rules(), color, wing) =>
                {
                    rook?.file_letter()
                }
                Wing::King => rook.map(|_| 'k')?,
                Wing::Queen => rook.map(|_| 'q')?,
            };
            Some(color.pick(letter.to_ascii_uppercase(), letter))
        })
    }

    fn passage_squares(&self) -> Vec<Square> {
        let Some(passage) = self.board.passage else { return Vec::new() };
        let behind = passage.victim.offset(0, self.turn().pick(1, -1));
        let is_implied = behind.is_some_and(|behind| passage.squares.contains(behind));
        passage.squares.into_iter().chain((!is_implied).then_some(passage.victim)).collect()
    }
}
