//! Paths that reach far beyond the bitmap. The rasteriser clips in single precision and panics on them, so their
//! distant parts are first replaced by lines that leave every pixel's winding number as it was.

use kurbo::{Affine, BezPath, ParamCurve, PathEl, PathSeg, Point, Rect};
use tiny_skia::Path;

use super::path::{to_closed_outline, to_skia};

/// Half of this is still beyond any bitmap and its shadow.
pub(super) const FAR: f64 = (1 << 17) as f64;
/// Past this many halvings, double precision cannot tell the ends of a piece apart.
const MOST_HALVINGS: u8 = 52;

pub(super) fn is_near(bounds: tiny_skia::Rect) -> bool {
    [bounds.left(), bounds.top(), bounds.right(), bounds.bottom()].iter().all(|edge| edge.abs() <= FAR as f32)
}

/// A path that fills the same pixels, with no point beyond `FAR`.
pub(super) fn bring_near(path: &Path) -> Option<Path> {
    let (outline, mut near) = (to_closed_outline(path), BezPath::new());
    for (index, element) in outline.iter().enumerate() {
        match (element, outline.get_seg(index)) {
            (PathEl::MoveTo(start), _) => near.move_to(clamp(start)),
            (_, Some(segment)) => add(&mut near, segment, MOST_HALVINGS),
            _ => {}
        }
    }
    to_skia(&near, Affine::IDENTITY)
}

fn clamp(point: Point) -> Point {
    Point::new(point.x.clamp(-FAR, FAR), point.y.clamp(-FAR, FAR))
}

fn add(near: &mut BezPath, segment: PathSeg, halvings: u8) {
    let curve = segment.to_cubic();
    let hull = Rect::from_points(curve.p0, curve.p3).union(Rect::from_points(curve.p1, curve.p2));
    let limit = Rect::new(-FAR, -FAR, FAR, FAR);
    if limit.contains_rect(hull) {
        near.push(segment.as_path_el());
    } else if halvings == 0 || !limit.scale_from_origin(0.5).overlaps(hull) {
        near.line_to(clamp(segment.end()));
    } else {
        add(near, segment.subsegment(0.0..0.5), halvings - 1);
        add(near, segment.subsegment(0.5..1.0), halvings - 1);
    }
}
