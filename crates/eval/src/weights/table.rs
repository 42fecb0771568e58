//! Every weight, declared once.
//!
//! A row gives the name, the shape as rows by columns, and the guess that tuning starts from: a middlegame and an
//! endgame value, either for every entry or (`rising`) for each step along a row. The unit is Rebel's, 1/256 of a pawn.
//! Ranks count from the owner's side, and a file "from the edge" is 0 for a and h, up to 3 for d and e.

use super::{Account, Family, Guess, Weight};

macro_rules! weights {
    ($($group:literal in $account:ident { $($(#[$doc:meta])* $name:ident [$rows:literal, $columns:literal] $guess:expr;)* })*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Place { $($($name,)*)* }

        pub const FAMILIES: &[Family] = &[$($(Family {
            name: stringify!($name),
            group: $group,
            account: Account::$account,
            rows: $rows,
            columns: $columns,
            guess: $guess,
        },)*)*];

        $($($(#[$doc])* pub const $name: Weight = Weight::first_of(Place::$name as usize);)*)*
    };
}

const ZERO: Guess = Guess::Each(0, 0);
const LATER: Guess = Guess::Later;

const fn each(middlegame: i16, endgame: i16) -> Guess {
    Guess::Each(middlegame, endgame)
}

const fn rising(middlegame: i16, endgame: i16) -> Guess {
    Guess::Rising(middlegame, endgame)
}

weights! {
    "material" in Score {
        PAWN [1, 1] each(220, 280);
        KNIGHT [1, 1] each(800, 800);
        BISHOP [1, 1] each(820, 830);
        ROOK [1, 1] each(1200, 1400);
        QUEEN [1, 1] each(2500, 2600);
    }
    "imbalance" in Score {
        /// By the pawns on the board, in pairs.
        BISHOP_PAIR [1, 9] each(80, 130);
        ROOK_PAIR [1, 1] ZERO;
        /// For each knight, bishop, rook and queen, by its side's pawns.
        PIECE_WITH_PAWNS [4, 9] ZERO;
        /// For each of them, by the pawns that stand head to head, up to five.
        PIECE_IN_CLOSED_GAME [4, 6] ZERO;
        /// By the lead in queens (-1 to 1) and rooks (-2 to 2), then in minor pieces (-3 to 3).
        PIECE_BALANCE [15, 7] ZERO;
        /// For each knight, bishop, rook and queen, by the files from the first pawn on the board to the last.
        PIECE_BY_PAWN_SPAN [4, 8] LATER;
        /// By the lead in pawns, from one to four, and the pieces on the board.
        PAWN_LEAD [4, 15] LATER;
    }
    "square tables" in Score {
        /// Eight ranks with the kings on one wing, then eight with them apart. The own king is taken to be on the
        /// files e to h; if it is not, the board is mirrored.
        PAWN_SQUARE [16, 8] ZERO;
        KNIGHT_SQUARE [16, 8] ZERO;
        BISHOP_SQUARE [16, 8] ZERO;
        ROOK_SQUARE [16, 8] ZERO;
        QUEEN_SQUARE [16, 8] ZERO;
        /// By rank and file from the edge.
        KING_SQUARE [8, 4] rising(-25, 25);
    }
    "king distance" in Score {
        /// Eight rows each for knight, bishop, rook and queen: by the ranks and the files to the king.
        PIECE_BY_OWN_KING [32, 8] ZERO;
        PIECE_BY_ENEMY_KING [32, 8] ZERO;
        /// By the ranks that the pawn is ahead of the king (-7 to 7), and the files between them.
        PAWN_BY_OWN_KING [15, 8] ZERO;
        PAWN_BY_ENEMY_KING [15, 8] ZERO;
        /// By the king's steps to the nearest pawn: its own, then the enemy's.
        NEAREST_PAWN [2, 8] LATER;
    }
    "mobility" in Score {
        /// By the squares reached that no enemy pawn attacks and no fixed piece of its own fills.
        KNIGHT_MOBILITY [1, 9] rising(12, 12);
        BISHOP_MOBILITY [1, 14] rising(10, 12);
        ROOK_MOBILITY [1, 15] rising(6, 10);
        QUEEN_MOBILITY [1, 28] rising(3, 6);
        /// For knight, bishop, rook and queen: by how many of those squares lie in the enemy's half, up to seven.
        FORWARD_MOBILITY [4, 8] ZERO;
        /// For each of them, by the squares that it reaches without standing under any attack alone, up to three.
        SAFE_MOBILITY [4, 4] ZERO;
    }
    "pins" in Score {
        /// Rows: bishop at rook, queen, king; rook at queen, king; queen at king. Columns: the piece in between.
        PIN [6, 5] each(25, 25);
        DISCOVERY [6, 6] each(15, 15);
        SKEWER [1, 1] each(120, 120);
    }
    "minor pieces" in Score {
        /// Knight, then bishop: without and with a pawn's support.
        OUTPOST [2, 2] each(40, 25);
        OUTPOST_IN_REACH [1, 2] each(20, 10);
        BEHIND_PAWN [1, 2] each(12, 5);
        /// By the own pawns on the bishop's colour.
        BAD_BISHOP [1, 9] rising(-6, -12);
        /// For each of those that is blocked on the files c to f.
        BISHOP_BLOCKED_PAWN [1, 1] each(-10, -10);
        /// For each pawn on its forward diagonals: its own, and the enemy's that a pawn defends.
        BISHOP_FACING_PAWN [1, 2] each(-8, -8);
        /// For each enemy pawn on its colour.
        BISHOP_TARGET [1, 1] ZERO;
        LONG_DIAGONAL [1, 1] each(40, 10);
        /// By the squares ahead that the pawns alone leave it.
        BISHOP_OUTLOOK [1, 8] LATER;
        /// Knight, then bishop, by the file from the edge. Columns: the file has no pawn, its own, the enemy's, both.
        MINOR_FILE [8, 4] LATER;
        /// On a7 or h7, shut in by a pawn.
        CAUGHT_BISHOP [1, 1] each(-190, -190);
    }
    "major pieces" in Score {
        /// By the file from the edge.
        ROOK_OPEN_FILE [1, 4] each(70, 20);
        ROOK_HALF_OPEN_FILE [1, 4] each(30, 20);
        ROOK_BEHIND_BLOCKED_PAWN [1, 1] each(-15, -5);
        /// On a closed file, then on one without a pawn of theirs.
        DOUBLED_ROOKS [1, 2] each(20, 15);
        COOPERATING_ROOKS [1, 1] each(10, 10);
        /// Rook, then queen: on the seventh and on the eighth, with the enemy king on the eighth.
        INVASION [2, 2] each(15, 40);
        /// Shut in by its own king, without and with the right to castle.
        TRAPPED_ROOK [1, 2] each(-60, -15);
    }
    "pawn structure" in Score {
        /// With an enemy pawn ahead, then without: by the file from the edge.
        ISOLATED [2, 4] each(-20, -25);
        /// Likewise, by rank.
        BACKWARD [2, 7] each(-15, -15);
        /// No pawn stands beside it or defends it, yet it is neither of those.
        WEAK [1, 2] each(-5, -5);
        /// With a pawn on a neighbouring file, then without: by the file from the edge.
        DOUBLED [2, 4] each(-20, -45);
        /// With an enemy pawn ahead, then without: by rank.
        SIDE_BY_SIDE [2, 7] rising(7, 6);
        DEFENDED [2, 7] rising(9, 6);
        BLOCKED [1, 7] ZERO;
        /// It attacks a pawn.
        LEVER [1, 7] ZERO;
    }
    "pawn formation" in Score {
        /// Seven rows for each file from a to g, mirrored like the square tables: by the rank of its rearmost pawn, 0
        /// if there is none. Columns: the same for the next file.
        NEIGHBOUR [49, 7] LATER;
        /// Likewise, with the next file's nearest enemy pawn.
        OPPONENT [49, 7] LATER;
        /// Five rows for the king's wing and five for the other: by its own pawns there, then the enemy's, up to four.
        WING [10, 5] LATER;
        /// By the number of its pawns, and of the enemy's.
        PAWN_COUNTS [9, 9] LATER;
        /// Three rows for each file of the king from the edge: the files of its shield, from the edge too. Columns as
        /// in `PAWN_SHIELD`. Then twelve such rows for the attacking pawns.
        SHELTER [24, 7] LATER;
    }
    "passed pawns" in Score {
        /// By the file from the edge, and the rank.
        PASSED [4, 7] rising(12, 35);
        /// Without and with a pawn's support, by rank.
        CANDIDATE [2, 7] rising(5, 12);
        /// Beside or defended by another pawn, by rank.
        CONNECTED_PASSER [1, 7] rising(5, 10);
        /// By rank and the king's steps to the square in front.
        PASSER_OWN_KING [7, 8] rising(0, -12);
        PASSER_ENEMY_KING [7, 8] rising(0, 16);
        /// By rank. Rows: an own piece stands in front, an enemy does, the next square is unsafe, it is safe, the whole
        /// path is.
        PASSER_PATH [5, 7] ZERO;
        /// A piece defends the square in front; a piece defends the pawn; the enemy attacks it.
        PASSER_ESCORT [3, 7] ZERO;
        /// An own rook, then an enemy one, by rank.
        ROOK_BEHIND_PASSER [2, 7] ZERO;
        /// By the enemy's pieces, if it has a single one: knight, bishop, rook or queen.
        PASSER_AGAINST_PIECE [4, 7] ZERO;
        /// By the enemy's pieces, up to seven.
        PASSER_BY_PIECES [8, 7] LATER;
        /// An own bishop, then an enemy one: of the other colour than the queening square, and of the same.
        PASSER_BISHOP [4, 7] LATER;
        /// It can advance safely: for the waiting side, then for the side to move.
        FREE_PASSER [2, 7] LATER;
        /// For the side to move, by the rank of its foremost passed pawn and of the enemy's; 0 if there is none.
        PASSER_RACE [7, 7] LATER;
        /// The king cannot catch it. The enemy has at most one piece, then several.
        KING_OUTRUN [2, 7] LATER;
        /// The king cannot catch it and there is no piece to.
        UNSTOPPABLE [1, 1] each(0, 500);
        /// It also queens well before any enemy pawn.
        RACE_WON [1, 1] each(0, 600);
    }
    "threats" in Score {
        /// Rows: the victim, pawn to queen, for the waiting side and then for the side to move. Columns: the cheapest
        /// attacker (pawn, minor, rook, queen, king) in fours: held by a pawn, held by pieces, lost in spite of its
        /// defenders, undefended.
        ATTACK_ON_MAN [10, 20] each(15, 15);
        /// Two pieces hang: for the waiting side, then for the side to move.
        DOUBLE_THREAT [1, 2] each(60, 60);
        KNIGHT_ON_BISHOP [1, 1] each(25, 25);
        BISHOP_ON_KNIGHT [1, 1] each(10, 20);
        /// For each isolated, backward or weak pawn under attack: once, and again if twice.
        PRESSURE_ON_WEAK_PAWN [1, 2] each(8, 12);
        /// The remaining terms of this group have a row for the waiting side, then one for the side to move.
        /// A safe pawn move would attack a piece.
        PAWN_PUSH_THREAT [2, 1] each(35, 25);
        /// A safe move of a knight, bishop or rook would attack the queen.
        QUEEN_HARASSED [2, 3] each(20, 10);
        /// The same for a knight or a bishop, and a rook.
        ROOK_HARASSED [2, 2] LATER;
        /// A safe check by a knight would also attack a major piece, or a loose one.
        KNIGHT_FORK [2, 1] LATER;
        /// For each attacked pawn, then piece, that the queen alone defends.
        QUEEN_TIED [2, 2] LATER;
    }
    "defence" in Score {
        /// Pawn, minor piece, rook: nothing defends it.
        LOOSE [1, 3] each(-10, -10);
        /// Pawn, then piece: it is in the enemy's half and defended twice.
        ANCHORED [1, 2] LATER;
    }
    "space" in Score {
        /// For each safe square behind the pawns on the files c to f, by the side's pieces (up to seven).
        SPACE [1, 8] rising(1, 0);
        /// For each square that the enemy attacks but cannot hold.
        RESTRICTION [1, 1] each(6, 3);
        /// For each pawn that can advance safely.
        PAWN_MOBILITY [1, 1] each(8, 8);
        /// For each square of its own half that the side attacks. Then for each of the enemy's last three ranks that
        /// it attacks; that it alone attacks; that it attacks twice and the enemy cannot hold.
        CONTROL [1, 4] LATER;
    }
    "initiative" in Score {
        TEMPO [1, 1] each(45, 35);
        /// By the number of rooks that may castle.
        CASTLING_RIGHTS [1, 2] each(50, 0);
    }
    "king attack" in Attack {
        /// Where the counter starts: by the attacked king's rank and file from the edge.
        ATTACK_KING_SQUARE [8, 4] ZERO;
        /// Rows: the king's own file, then a neighbouring one, each by file from the edge. Columns: the rank of the
        /// nearest defending pawn, 0 if there is none.
        PAWN_SHIELD [8, 7] rising(6, 0);
        /// Rows: a free pawn, then one that the shield blocks, each by file from the edge. Columns: the nearest
        /// attacking pawn's rank from the king's side.
        PAWN_STORM [8, 7] ZERO;
        /// For each knight, bishop, rook and queen that reaches the zone.
        ZONE_ATTACKER [1, 4] each(40, 10);
        /// For each square next to the king that a pawn, knight, bishop, rook or queen attacks.
        RING_ATTACK [1, 5] each(20, 5);
        /// Rebel's flags: by the kinds that reach the zone (pawn 1, minor 2, rook 4, queen 8).
        ATTACK_FLAGS [1, 16] rising(4, 0);
        /// For each attacked square next to the king: that only king or queen defends; that is attacked twice; that
        /// is empty and in front.
        RING_WEAKNESS [1, 3] each(30, 5);
        /// Knight, bishop, rook, queen; for the waiting side, then for the side to move.
        SAFE_CHECK [2, 4] each(130, 20);
        SECOND_SAFE_CHECK [1, 4] each(50, 10);
        UNSAFE_CHECK [1, 4] each(20, 0);
        CONTACT_CHECK [1, 1] each(80, 20);
        /// A defender is pinned to the king; an attacker can uncover a check.
        KING_LINE_UP [1, 2] each(40, 10);
        /// By the king's safe moves, up to four.
        KING_FLIGHT [1, 5] rising(-10, 0);
        /// For each square of the king's flank: attacked, attacked twice, defended, defended twice.
        FLANK_CONTROL [1, 4] ZERO;
        /// A knight, bishop, rook or queen defends a square next to the king.
        RING_DEFENDER [1, 4] each(-15, 0);
        NO_QUEEN [1, 1] each(-300, -50);
        /// For each rook, by its files from the king, up to three. Columns as in `MINOR_FILE`.
        ATTACK_ROOK_FILE [4, 4] LATER;
        /// For each square of the zone that a pawn, a minor piece or a major piece defends.
        ZONE_DEFENCE [1, 3] LATER;
        /// For each pawn of the zone that a pawn attacks.
        ZONE_LEVER [1, 1] LATER;
        /// For each pawn, knight, bishop, rook and queen that the attacker has more than the defender.
        ATTACK_MATERIAL [1, 5] LATER;
        /// For each safe move of the attacker's pieces.
        ATTACK_MOBILITY [1, 1] LATER;
        /// For each pawn that stands head to head with another.
        ATTACK_CLOSED [1, 1] LATER;
        ATTACK_TEMPO [1, 1] LATER;
    }
    "winning chances" in Chances {
        /// By the better side's pawns, if under six.
        CHANCES_OWN_PAWNS [1, 6] ZERO;
        /// By the defender's, if under six.
        CHANCES_ENEMY_PAWNS [1, 6] ZERO;
        /// With no pawn, then with one: by the lead in pieces, in pawns from -1 or less to 6 or more.
        CHANCES_PIECE_LEAD [2, 8] ZERO;
        /// No pawn, and no more than a minor piece or two knights.
        CHANCES_CANNOT_MATE [1, 1] each(-230, -230);
        /// Alone, with one rook each, with more: by the better side's passed pawns, up to two.
        CHANCES_OPPOSITE_BISHOPS [3, 3] each(-30, -60);
        /// Pawns alone, or one knight, bishop, rook or queen each: by the lead in pawns, up to two.
        CHANCES_LIKE_ENDING [5, 3] ZERO;
        CHANCES_ONE_WING [1, 1] each(0, -30);
        /// For each passed pawn, up to two.
        CHANCES_PASSER [1, 1] ZERO;
        /// By the pawns that stand head to head, if any, up to six.
        CHANCES_CLOSED [1, 6] ZERO;
        /// By the lead in pawns (-2 to 3), and the pieces on the board in pairs.
        CHANCES_PAWN_LEAD [6, 8] LATER;
        /// Likewise by the lead in all material, in pawns from -5 to 9.
        CHANCES_MATERIAL_LEAD [15, 8] LATER;
        /// By the better side's pawns, and the defender's.
        CHANCES_PAWN_COUNTS [9, 9] LATER;
        /// For each knight, bishop, rook and queen: of the better side, then of the defender.
        CHANCES_PIECES [2, 4] LATER;
        /// By the files from the better side's first pawn to its last.
        CHANCES_PAWN_SPAN [1, 8] LATER;
        /// By the files on which only one side has pawns.
        CHANCES_ASYMMETRY [1, 9] LATER;
        /// By the rank of the foremost passed pawn, 0 if there is none: the better side's, then the defender's.
        CHANCES_PASSER_RANK [2, 7] LATER;
        /// By the files between the kings; by the rank of the better side's; by that of the defender's.
        CHANCES_KINGS [3, 8] LATER;
        CHANCES_TEMPO [1, 1] LATER;
    }
}
