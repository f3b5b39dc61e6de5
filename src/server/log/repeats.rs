//! Counts what has been logged lately, so that a client that keeps trying does not fill the log.

use std::collections::HashMap;
use std::fmt;

use crate::server::address::Address;

/// Past this many, further addresses are counted together, under their causes.
const MOST_SUBJECTS: usize = 1000;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Subject {
    /// With the cause. `None` is all the addresses that there was no room for.
    Refused(Option<Address>, &'static str),
    Trouble(&'static str),
}

/// How often each subject has come up since its line.
#[derive(Default)]
pub(super) struct Repeats(HashMap<Subject, u64>);

impl Repeats {
    /// If it is not, it is counted.
    pub(super) fn is_news(&mut self, subject: Subject) -> bool {
        let fits = self.0.len() < MOST_SUBJECTS || self.0.contains_key(&subject);
        match subject {
            Subject::Refused(_, cause) if !fits => {
                *self.0.entry(Subject::Refused(None, cause)).or_default() += 1;
                false
            }
            _ => *self.0.entry(subject).and_modify(|count| *count += 1).or_default() == 0,
        }
    }

    /// A line for each subject that was repeated. After this, all are news again.
    pub(super) fn sum_up(&mut self) -> Vec<String> {
        let repeated = self.0.drain().filter(|&(_, count)| count > 0);
        repeated.map(|(subject, count)| format!("{subject} ({count} more)")).collect()
    }
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Refused(Some(address), cause) => write!(f, "refused {address}: {cause}"),
            Self::Refused(None, cause) => write!(f, "refused other addresses: {cause}"),
            Self::Trouble(what) => f.write_str(what),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::net::IpAddr;

    use super::*;

    fn refused(number: u32, cause: &'static str) -> Subject {
        Subject::Refused(Some(IpAddr::from(number.to_be_bytes()).into()), cause)
    }

    #[test]
    fn one_cause_from_one_address_is_news_once_until_it_is_summed_up() {
        let mut repeats = Repeats::default();
        let heard = [(1, "flood"), (1, "flood"), (2, "flood"), (1, "silent"), (1, "flood")];
        let news = heard.map(|(number, cause)| repeats.is_news(refused(number, cause)));
        assert_eq!(news, [true, false, true, true, false]);
        assert_eq!(repeats.sum_up(), ["refused 0.0.0.1: flood (2 more)"]);
        assert!(repeats.is_news(refused(1, "flood")));
    }

    #[test]
    fn any_number_of_addresses_take_bounded_memory_and_are_all_counted() {
        let mut repeats = Repeats::default();
        let news = (0..5000).filter(|&number| repeats.is_news(refused(number, "flood"))).count();
        assert_eq!((news, repeats.0.len()), (MOST_SUBJECTS, MOST_SUBJECTS + 1));
        assert_eq!(repeats.sum_up(), ["refused other addresses: flood (4000 more)"]);
    }
}
