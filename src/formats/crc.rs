//! CRC-32, as zip and PNG have it. A library's tables would outweigh this a hundred times.

pub(crate) fn crc32(bytes: &[u8]) -> u32 {
    crc32_after(0, bytes)
}

/// That of these bytes and of those before them, whose own is given.
pub(crate) fn crc32_after(before: u32, bytes: &[u8]) -> u32 {
    let shift = |crc: u32, _| (crc >> 1) ^ (0xEDB8_8320 * (crc & 1));
    !bytes.iter().fold(!before, |crc, &byte| (0..8).fold(crc ^ u32::from(byte), shift))
}
