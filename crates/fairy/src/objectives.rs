//! How a variant is won, in words.

use tabiya_chess::Color;

use crate::board::Board;
use crate::piece::{Kind, Kinds};
use crate::rules::{Fate, Role, Rules};
use crate::square::Bitboard;
use crate::{PieceType, Variant};

/// A longer list of squares says less than the marks on the board do.
const MAX_LISTED_SQUARES: u32 = 6;

/// Something that a side does, such as "giving 3 checks", and what comes of it for that side.
type Deed = (Fate, String);

impl Variant {
    /// Sentences that say how it is won and lost. `name` says what a piece is called.
    ///
    /// ```
    /// let variant = tabiya_fairy::Catalog::built_in().variant("3check")?;
    /// let objectives = variant.objectives(|piece| piece.name().into());
    /// assert_eq!(objectives, ["Win by checkmate, or by giving 3 checks."]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn objectives(&self, name: impl Fn(&PieceType) -> String) -> Vec<String> {
        let teller = Teller { rules: self.rules(), start: self.start().board, name: &name };
        let deeds = Color::ALL.map(|color| teller.deeds(color));
        let mut sentences = Vec::new();
        for (fate, lead, verb) in [
            (Fate::Win, "Win", "wins"),
            (Fate::Loss, "You lose", "loses"),
            (Fate::Draw, "You only draw", "only draws"),
        ] {
            let ways = deeds.each_ref().map(|deeds| {
                let ways = deeds.iter().filter(|(it, _)| *it == fate).map(|(_, way)| way.as_str());
                ways.collect::<Vec<_>>().join(", or by ")
            });
            if ways[0] == ways[1] {
                sentences.extend((!ways[0].is_empty()).then(|| format!("{lead} by {}.", ways[0])));
                continue;
            }
            for (color, ways) in Color::ALL.into_iter().zip(ways).filter(|(_, it)| !it.is_empty()) {
                let ways = ways.replace("your ", "its ").replace("you have", "it has");
                sentences.push(format!("{color} {verb} by {ways}."));
            }
        }
        if deeds.iter().flatten().all(|(fate, _)| *fate == Fate::Draw) {
            return vec!["No rule wins the game.".into()];
        }
        sentences.extend(teller.flag_answer());
        sentences
    }
}

/// The same result, for the other side.
fn reversed(fate: Fate) -> Fate {
    match fate {
        Fate::Win => Fate::Loss,
        Fate::Draw => Fate::Draw,
        Fate::Loss => Fate::Win,
    }
}

/// As in "a, b or c".
fn one_of(mut items: Vec<String>) -> String {
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} or {last}", items.join(", ")) }
}

fn counted(count: u32, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

struct Teller<'a> {
    rules: &'a Rules,
    start: Board,
    name: &'a dyn Fn(&PieceType) -> String,
}

impl Teller<'_> {
    fn deeds(&self, us: Color) -> Vec<Deed> {
        let mut deeds = Vec::from_iter(self.mate(us));
        deeds.extend(self.extinction(us));
        deeds.extend(self.flag(us).map(|way| (Fate::Win, way)));
        if self.rules.counts_checks && self.rules.allows_checks && self.target(!us).is_some() {
            let checks = self.start.checks_left[us.index()];
            deeds.push((Fate::Win, format!("giving {}", counted(checks.into(), "check"))));
        }
        deeds.extend(self.connections(us));
        match self.rules.stalemate {
            Fate::Win => deeds.push((Fate::Win, "having no move".into())),
            Fate::Loss => deeds.push((Fate::Win, "leaving the opponent no move".into())),
            Fate::Draw => {}
        }
        deeds.extend(self.repetitions(us));
        deeds
    }

    fn names(&self, kinds: Kinds) -> String {
        let pieces = self.rules.pieces.iter().filter(|piece| kinds.contains(piece.kind));
        one_of(pieces.map(self.name).collect())
    }

    /// How many of a kind a side starts with.
    fn count(&self, color: Color, kind: Kind) -> u32 {
        self.start.pieces(color, kind).len() + self.start.in_hand(color, kind)
    }

    /// Whether this is one kind, of which a side starts with one.
    fn is_single(&self, color: Color, kinds: Kinds) -> bool {
        kinds.iter().map(|kind| self.count(color, kind)).eq([1])
    }

    /// As in "a piece", "any knight", "2 pieces" or "2 pieces (knight or rook)".
    fn pieces(&self, count: u32, kinds: Kinds) -> String {
        let pieces = if count == 1 { "a piece".into() } else { counted(count, "piece") };
        let is_any = self.rules.pieces.iter().all(|piece| kinds.contains(piece.kind));
        match count {
            _ if is_any => pieces,
            1 => format!("any {}", self.names(kinds)),
            _ => format!("{pieces} ({})", self.names(kinds)),
        }
    }

    /// What can be mated on a side, as in "king" or "last queen".
    fn target(&self, color: Color) -> Option<String> {
        let rule = &self.rules.extinction;
        let king = self.start.king(self.rules, color).map(|_| "king".to_owned());
        let endangered = self.rules.kinds(Role::Endangered, color).iter();
        let owned: Kinds = endangered.filter(|&kind| self.count(color, kind) > 0).collect();
        let last = match rule.count {
            _ if !self.rules.has_pseudo_royals() => None,
            _ if rule.counts_all && king.is_none() => Some("last piece".into()),
            _ if owned.is_empty() => None,
            _ if self.is_single(color, owned) => Some(self.names(owned)),
            0 => Some(format!("last {}", self.names(owned))),
            count => Some(format!("{} once only {} are left", self.names(owned), count + 1)),
        };
        let mut targets = Vec::from_iter(king.into_iter().chain(last));
        targets.dedup();
        (!targets.is_empty()).then(|| targets.join(" or "))
    }

    fn mate(&self, us: Color) -> Option<Deed> {
        let fate = self.rules.checkmate;
        let target = self.target(if fate == Fate::Win { us } else { !us });
        Some(match (fate, target.filter(|_| self.rules.allows_checks)?.as_str()) {
            (Fate::Win, "king") => (fate, "being mated".into()),
            (Fate::Win, target) => (fate, format!("having your {target} mated")),
            (_, "king") => (reversed(fate), "checkmate".into()),
            (_, target) => (reversed(fate), format!("mating the opponent's {target}")),
        })
    }

    fn extinction(&self, us: Color) -> Vec<Deed> {
        let (rules, rule) = (self.rules, &self.rules.extinction);
        let Some(fate) = rule.fate.filter(|_| !rule.is_pseudo_royal || rules.blasts) else {
            return Vec::new();
        };
        let is_ours = fate == Fate::Win;
        let victim = if is_ours { us } else { !us };
        let (take, leave, other) = match is_ours {
            true => ("losing", "being left with only", "the opponent has"),
            false if rules.blasts => ("blowing up", "leaving the opponent only", "you have"),
            false => ("taking", "leaving the opponent only", "you have"),
        };
        let whose = if is_ours { "your" } else { "the opponent's" };
        let mut ways = Vec::new();
        // A royal king is never taken.
        match rule.count {
            _ if !rule.counts_all => {}
            0 if self.start.king(rules, victim).is_some() => {}
            0 => ways.push(format!("{take} all {whose} pieces")),
            count => ways.push(format!("{leave} {}", counted(count, "piece"))),
        }
        let endangered = rules.kinds(Role::Endangered, victim).iter();
        let kinds: Kinds = endangered.filter(|&kind| Some(kind) != rules.movers.king).collect();
        let names = self.names(kinds);
        match rule.count {
            _ if kinds.is_empty() => {}
            0 if self.is_single(victim, kinds) => ways.push(format!("{take} {whose} {names}")),
            0 => ways.push(format!("{take} {whose} last {names}")),
            count => ways.push(format!("{leave} {count} of a kind ({names})")),
        }
        let proviso = match rule.opponent_count {
            0 => String::new(),
            count => format!(" while {other} at least {count}"),
        };
        let fate = if is_ours { fate } else { reversed(fate) };
        ways.into_iter().map(|way| (fate, way + &proviso)).collect()
    }

    fn flag(&self, us: Color) -> Option<String> {
        let (rule, kinds) = (&self.rules.flag, self.rules.kinds(Role::FlagBearer, us));
        let region = rule.region[us.index()];
        let bearers = match rule.bearers_needed {
            _ if region.is_empty() || kinds.is_empty() => return None,
            1 if self.is_single(us, kinds) => format!("the {}", self.names(kinds)),
            count => self.pieces(count, kinds),
        };
        let safely = if rule.must_be_safe { " safely" } else { "" };
        Some(format!("bringing {bearers}{safely} to {}", self.region(us, region)))
    }

    fn region(&self, us: Color, region: Bitboard) -> String {
        let rules = self.rules;
        let rank = |rank| Bitboard::rank(rank) & rules.area();
        let ranks: Vec<u8> = (0..rules.ranks).filter(|&it| rank(it).intersects(region)).collect();
        let is_whole = ranks.iter().all(|&it| rank(it) & region == rank(it));
        let is_far =
            |color: Color| rules.flag.region[color.index()] == rank(color.pick(rules.ranks - 1, 0));
        if is_far(us) && is_far(!us) {
            "the far rank".into()
        } else if is_whole {
            format!("rank {}", one_of(ranks.iter().map(|it| (it + 1).to_string()).collect()))
        } else if region.len() <= MAX_LISTED_SQUARES {
            one_of(region.into_iter().map(|square| square.to_string()).collect())
        } else {
            "the marked squares".into()
        }
    }

    fn flag_answer(&self) -> Option<String> {
        let rules = self.rules;
        let answer = match Color::ALL.map(|color| rules.is_king_race(color)) {
            _ if !rules.has_flag() || !rules.flag.may_be_answered => return None,
            [_, true] => "Black draws by arriving one move after White.",
            _ if rules.flag.must_be_safe => return None,
            _ => "A piece that arrives must outlast the next move.",
        };
        Some(answer.into())
    }

    fn connections(&self, us: Color) -> Vec<Deed> {
        let (rule, kinds) = (&self.rules.connection, self.rules.kinds(Role::Connector, us));
        let lines = ["rank", "file", "diagonal"].into_iter().zip(rule.directions);
        let lines = one_of(lines.filter(|&(_, counts)| counts).map(|(it, _)| it.into()).collect());
        let pieces = |count| self.pieces(count, kinds);
        let mut ways = Vec::new();
        if rule.row > 0 && !lines.is_empty() {
            ways.push(format!("lining up {} on a {lines}", pieces(rule.row)));
        }
        if rule.collinear > 0 && !lines.is_empty() {
            ways.push(format!("having {} anywhere on one {lines}", pieces(rule.collinear)));
        }
        if rule.square > 0 {
            ways.push(format!("forming a square of {}", pieces(rule.square * rule.square)));
        }
        ways.into_iter().map(|way| (rule.fate, way)).collect()
    }

    fn repetitions(&self, us: Color) -> Vec<Deed> {
        let (rule, mut deeds) = (&self.rules.repetition, Vec::new());
        if rule.limit == 0 {
            return deeds;
        }
        match rule.fate {
            Fate::Draw => {}
            fate if !rule.is_for_white => {
                // The rule speaks of the side to move, and the other has made the repetition.
                let way = format!("making a position stand {} times", rule.enough());
                deeds.push((reversed(fate), way));
            }
            fate if fate.winner(Color::White) == Some(us) => {
                deeds.push((Fate::Win, format!("any position standing {} times", rule.enough())));
            }
            _ => {}
        }
        deeds.extend(rule.bans_perpetual_check.then(|| (Fate::Loss, "perpetual check".into())));
        deeds
    }
}
