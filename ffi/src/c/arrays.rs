//! Observations, masks and numbered actions, for learning.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use stalemaze_engine::arrays::{self, Layout};

use super::arguments::{item, output, read_enum, write_list, write_text};
use super::enums::{PLAYERS, smz_player};
use super::growable::{Growable, growable, write_struct};
use super::moves::{decode, encode, smz_move};
use super::position::{read_position, smz_position};
use super::status::{call, smz_status};

/// The shape of the arrays of a position, and of all that follow from it.
#[repr(C)]
pub struct smz_layout {
    pub struct_size: u32,
    /// The entries of a mask.
    pub actions: u32,
    /// An observation is `planes` by `height` by `width`, with the file changing fastest.
    pub planes: u32,
    pub height: u32,
    pub width: u32,
    /// How many images `smz_position_transform` has.
    pub symmetries: u32,
}
growable!(smz_layout, symmetries);

impl From<Layout> for smz_layout {
    fn from(layout: Layout) -> Self {
        let [planes, height, width] = layout.shape().map(|length| length as u32);
        let (actions, symmetries) = (layout.actions() as u32, layout.symmetries() as u32);
        Self { struct_size: Self::SIZE, actions, planes, height, width, symmetries }
    }
}

/// The shape of a position's observation and mask.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_position_get_layout(
    position: Option<&smz_position>,
    layout: *mut smz_layout,
) -> smz_status {
    call(|| write_struct(layout, "layout", || Ok(Layout::of(read_position(position)?).into())))
}

/// Writes the name of one plane of the observation.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_position_plane_name(
    position: Option<&smz_position>,
    plane: usize,
    buffer: *mut c_char,
    capacity: usize,
    needed: Option<&mut MaybeUninit<usize>>,
) -> smz_status {
    call(|| {
        let planes = Layout::of(read_position(position)?).planes();
        write_text(item(planes, plane, "plane")?.0, buffer, capacity, needed)
    })
}

/// What `player` sees, which is `SMZ_RED` or `SMZ_BLUE`. Unseen backs are not in it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_position_observation(
    position: Option<&smz_position>,
    player: MaybeUninit<smz_player>,
    buffer: *mut u8,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> smz_status {
    call(|| {
        let position = read_position(position)?;
        let mut entries = vec![0; Layout::of(position).observation_len()];
        arrays::write_observation(position, read_enum(player, "player", PLAYERS)?, &mut entries)?;
        write_list(entries.into_iter(), buffer, capacity, count)
    })
}

/// 1 for each legal action and 0 for the rest. None is legal unless a player is to move.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_position_legal_mask(
    position: Option<&smz_position>,
    buffer: *mut u8,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> smz_status {
    call(|| {
        let position = read_position(position)?;
        let mut entries = vec![0; Layout::of(position).actions()];
        arrays::write_legal_mask(position, &mut entries)?;
        write_list(entries.into_iter(), buffer, capacity, count)
    })
}

/// The action, or index in the mask, of a player's legal move.
#[unsafe(no_mangle)]
pub extern "C" fn smz_position_action_of(
    position: Option<&smz_position>,
    r#move: smz_move,
    action: Option<&mut MaybeUninit<usize>>,
) -> smz_status {
    let find = || Ok(arrays::action_of(read_position(position)?, decode(r#move)?)?);
    call(|| output(action, "action", find))
}

/// The move of a legal action.
#[unsafe(no_mangle)]
pub extern "C" fn smz_position_move_of(
    position: Option<&smz_position>,
    action: usize,
    r#move: Option<&mut MaybeUninit<smz_move>>,
) -> smz_status {
    let find = || Ok(encode(arrays::move_of(read_position(position)?, action)?));
    call(|| output(r#move, "move", find))
}

/// A new position: the image under one of the symmetries, of which 0 changes nothing.
#[unsafe(no_mangle)]
pub extern "C" fn smz_position_transform(
    position: Option<&smz_position>,
    symmetry: usize,
    image: Option<&mut MaybeUninit<Box<smz_position>>>,
) -> smz_status {
    let transform = || Ok(arrays::transform(read_position(position)?, symmetry)?.into());
    call(|| output(image, "image", transform))
}
