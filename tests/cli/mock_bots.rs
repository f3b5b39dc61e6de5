//! Pieces of shell scripts that speak the bot protocol.

pub(crate) const GREETING: &str =
    r#"echo '{"type":"info","name":"Mock"}'; echo '{"type":"ready"}'"#;
pub(crate) const SUGGEST_IN_THE_AIR: &str = r#"echo '{"type":"suggestion","moves":[
    {"location":{"type":"T","orientation":"north","x":4,"y":9},"spin":"none"}]}' | tr -d '\n'; echo"#;
/// Far longer than any test may take.
pub(crate) const SLEEP: &str = "sleep 3000";
