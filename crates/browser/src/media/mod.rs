//! What a media file says of itself. There is no device to play to, so its packets are timed and never decoded.

use std::io::Cursor;

use gyre_engine::{Binding, Bytes, Cx, Result, binding};
use symphonia::core::codecs::CodecParameters;
use symphonia::core::formats::FormatReader;
use symphonia::core::formats::probe::Hint;
use symphonia::core::io::MediaSourceStream;
use symphonia::core::units::TimeBase;

pub(crate) const BINDING: Binding = binding!("media", [probe]);

/// Seconds, and the picture's width and height, which are zero for sound alone.
type Description = (f64, u16, u16);

/// Nothing for a file that is damaged or of an unknown kind.
fn probe(cx: &mut Cx, file: Bytes) -> Result<Option<Description>> {
    Ok(describe(file.get(cx)))
}

fn describe(file: &[u8]) -> Option<Description> {
    let stream = MediaSourceStream::new(Box::new(Cursor::new(file)), Default::default());
    let formats = symphonia::default::get_probe();
    let mut reader = formats.probe(&Hint::new(), stream, Default::default(), Default::default()).ok()?;
    let codecs = || reader.tracks().iter().filter_map(|track| track.codec_params.as_ref());
    let has_sound = codecs().any(CodecParameters::is_audio);
    let size = codecs().find_map(|codec| codec.video()?.width.zip(codec.video()?.height));
    let (width, height) = size.or(has_sound.then_some((0, 0)))?;
    let duration = stated_duration(&*reader).unwrap_or_else(|| last_packet_end(&mut *reader));
    Some((duration, width, height))
}

fn seconds(ticks: f64, base: TimeBase) -> f64 {
    ticks * f64::from(base.numer.get()) / f64::from(base.denom.get())
}

fn stated_duration(reader: &dyn FormatReader) -> Option<f64> {
    let info = reader.media_info();
    Some(seconds(info.duration?.get() as f64, info.time_base?)).filter(|&duration| duration > 0.0)
}

/// For a file that was recorded as a stream, and so states no length.
fn last_packet_end(reader: &mut dyn FormatReader) -> f64 {
    let mut end: f64 = 0.0;
    while let Ok(Some(packet)) = reader.next_packet() {
        if let Some(base) = reader.tracks().iter().find(|track| track.id == packet.track_id).and_then(|it| it.time_base)
        {
            end = end.max(seconds(packet.pts.get() as f64 + packet.dur.get() as f64, base));
        }
    }
    end
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::damage::{asset, damaged_copies};

    #[test]
    fn a_damaged_file_is_refused_or_has_a_finite_duration() {
        for name in ["beep.wav", "beep.mp3", "beep.ogg", "beep.flac", "clip.webm", "clip.mp4"] {
            assert!(describe(&asset(name)).is_some(), "{name}");
            for file in damaged_copies(name) {
                assert!(describe(&file).is_none_or(|(seconds, ..)| seconds.is_finite() && seconds >= 0.0), "{name}");
            }
        }
    }
}
