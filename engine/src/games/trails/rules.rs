//! The rule options of Trails.

/// The jump that may be made once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SpecialJump {
    /// Over one taken square, wherever it lands.
    Wild,
    /// Over any run of taken squares.
    Long,
}

impl SpecialJump {
    /// `"wild"` or `"long"`.
    pub const fn name(self) -> &'static str {
        match self {
            SpecialJump::Wild => "wild",
            SpecialJump::Long => "long",
        }
    }
}

/// What a game is played by. No move changes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    /// The variant's special jump, spent or not.
    pub special_jump: Option<SpecialJump>,
    /// Whether ordinary jumps are allowed.
    pub plain_jumps: bool,
    /// Whether the first special jump spends it for both players.
    pub shared_jump: bool,
}

impl Rules {
    /// Those of the default variant.
    pub const DEFAULT: Rules =
        Rules { special_jump: Some(SpecialJump::Long), plain_jumps: true, shared_jump: false };

    /// The options as two bits, for hash keys. Proof checkpoints hold these, so they never change.
    /// The special jump is left out, since it matters only while a camp holds it.
    #[inline(always)]
    pub const fn code(self) -> u8 {
        self.plain_jumps as u8 | (self.shared_jump as u8) << 1
    }
}
