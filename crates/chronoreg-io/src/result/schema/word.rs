//! The stored words for the variants of enums, which stay when a variant is renamed.

use chronoreg_core::Severity;
use chronoreg_core::data::{PerturbationKind, TimeUnit};
use chronoreg_core::model::Support;
use chronoreg_core::prepare::Status;
use chronoreg_core::response::Test;
use chronoreg_core::settings::Scale;

use super::Restored;

pub trait Word: Sized {
    fn word(self) -> String;
    fn of(word: &str) -> Restored<Self>;
}

macro_rules! words {
    ($($kind:ident { $($variant:ident: $word:literal),* $(,)? })*) => {$(
        impl Word for $kind {
            fn word(self) -> String {
                match self { $(Self::$variant => $word),* }.to_owned()
            }

            fn of(word: &str) -> Restored<Self> {
                match word {
                    $($word => Ok(Self::$variant),)*
                    _ => Err(format!("the term {word:?}")),
                }
            }
        }
    )*};
}

words! {
    PerturbationKind { Knockout: "knockout", Knockdown: "knockdown", Overexpression: "overexpression" }
    Scale { Counts: "counts", Linear: "linear", Log: "log" }
    Severity { Note: "note", Warning: "warning" }
    Status {
        Fitted: "fitted",
        NotATarget: "not_a_target",
        NoNetwork: "no_network",
        NoValues: "no_values",
        TooManyGaps: "too_many_gaps",
        Constant: "constant",
        LowCounts: "low_counts",
    }
    Support { Network: "network", Ranking: "ranking", Nothing: "nothing", Untested: "untested" }
    Test { Replicates: "replicates", Smoothness: "smoothness", Pseudotime: "pseudotime", Unreplicated: "unreplicated" }
    TimeUnit { Seconds: "seconds", Minutes: "minutes", Hours: "hours", Days: "days", Weeks: "weeks", Months: "months", Years: "years" }
}
