//! Paths. A context's own path stores each point as transformed when it was added; a `Path2D` has no transform.
//!
//! Every number is finite: JavaScript drops the calls with others.

use std::cell::{Cell, Ref, RefCell};
use std::f64::consts::{FRAC_PI_2, TAU};
use std::rc::Rc;

use gyre_engine::{Cx, Result};
use kurbo::{Affine, BezPath, PathEl, Point, Vec2};
use svgtypes::{SimplePathSegment, SimplifyingPathParser};
use tiny_skia::{PathBuilder, PathSegment, Transform};

use super::over_limit;

const MOST_SEGMENTS: usize = 1 << 22;

/// `a` to `f`, as JavaScript passes them.
pub(super) type Matrix = (f64, f64, f64, f64, f64, f64);

pub(super) fn to_affine((a, b, c, d, e, f): Matrix) -> Affine {
    Affine::new([a, b, c, d, e, f])
}

pub(super) fn to_transform(affine: Affine) -> Transform {
    let [a, b, c, d, e, f] = affine.as_coeffs().map(|number| number as f32);
    Transform::from_row(a, b, c, d, e, f)
}

pub(super) fn invert(affine: Affine) -> Option<Affine> {
    Some(affine.inverse()).filter(Affine::is_finite)
}

#[derive(Default)]
pub(super) struct Path {
    outline: RefCell<BezPath>,
    pub(super) transform: Cell<Affine>,
    subpath_start: Cell<Point>,
}

impl Path {
    pub(super) fn outline(&self) -> Ref<'_, BezPath> {
        self.outline.borrow()
    }

    pub(super) fn clear(&self) {
        self.outline.borrow_mut().truncate(0);
    }

    fn push(&self, element: PathEl) -> Result<()> {
        let element = self.transform.get() * element;
        let mut outline = self.outline.borrow_mut();
        match (outline.elements().last(), element) {
            _ if outline.elements().len() >= MOST_SEGMENTS => {
                return Err(over_limit(&format!("{MOST_SEGMENTS} segments in a path")));
            }
            (None | Some(PathEl::ClosePath), PathEl::ClosePath) => return Ok(()),
            (_, PathEl::MoveTo(point)) => self.subpath_start.set(point),
            (None, PathEl::LineTo(first) | PathEl::QuadTo(first, _) | PathEl::CurveTo(first, ..)) => {
                self.subpath_start.set(first);
                outline.move_to(first);
            }
            (Some(PathEl::ClosePath), _) => outline.move_to(self.subpath_start.get()),
            _ => {}
        }
        outline.push(element);
        Ok(())
    }

    /// Before the transform.
    fn last_point(&self) -> Option<Point> {
        let stored = self.outline().elements().last()?.end_point().unwrap_or(self.subpath_start.get());
        Some(invert(self.transform.get())? * stored)
    }

    /// Starts a subpath at `point`, or draws a line to it if there is one.
    fn reach(&self, point: Point) -> Result<()> {
        let is_empty = self.outline().elements().is_empty();
        self.push(if is_empty { PathEl::MoveTo(point) } else { PathEl::LineTo(point) })
    }

    /// `shape` maps the unit circle to the ellipse. A fixed count of curves keeps a huge radius as cheap as any.
    fn add_arc(&self, shape: Affine, start: f64, sweep: f64) -> Result<()> {
        let mut from = Vec2::from_angle(start);
        self.reach(shape * from.to_point())?;
        let pieces = (sweep.abs() / FRAC_PI_2).ceil();
        let arm = (sweep / pieces / 4.0).tan() * 4.0 / 3.0;
        for piece in 1..=pieces as u8 {
            let to = Vec2::from_angle(start + sweep * f64::from(piece) / pieces);
            let [first, second, end] =
                [from + arm * from.turn_90(), to - arm * to.turn_90(), to].map(|point| shape * point.to_point());
            self.push(PathEl::CurveTo(first, second, end))?;
            from = to;
        }
        Ok(())
    }
}

/// The path as the rasteriser takes it, or nothing if there is nothing to draw.
pub(super) fn to_skia(outline: &BezPath, transform: Affine) -> Option<tiny_skia::Path> {
    let count = outline.elements().len();
    let mut builder = PathBuilder::with_capacity(count, count * 3);
    for element in outline {
        match transform * element {
            PathEl::MoveTo(to) => builder.move_to(to.x as f32, to.y as f32),
            PathEl::LineTo(to) => builder.line_to(to.x as f32, to.y as f32),
            PathEl::QuadTo(via, to) => builder.quad_to(via.x as f32, via.y as f32, to.x as f32, to.y as f32),
            PathEl::CurveTo(a, b, to) => {
                builder.cubic_to(a.x as f32, a.y as f32, b.x as f32, b.y as f32, to.x as f32, to.y as f32);
            }
            PathEl::ClosePath => builder.close(),
        }
    }
    builder.finish()
}

/// With every subpath closed, as a fill sees it.
pub(super) fn to_closed_outline(path: &tiny_skia::Path) -> BezPath {
    let at = |point: tiny_skia::Point| Point::new(point.x.into(), point.y.into());
    let mut outline = BezPath::new();
    for segment in path.segments() {
        match segment {
            PathSegment::MoveTo(to) => {
                if !outline.elements().is_empty() {
                    outline.close_path();
                }
                outline.move_to(at(to));
            }
            PathSegment::LineTo(to) => outline.line_to(at(to)),
            PathSegment::QuadTo(via, to) => outline.quad_to(at(via), at(to)),
            PathSegment::CubicTo(first, second, to) => outline.curve_to(at(first), at(second), at(to)),
            PathSegment::Close => outline.close_path(),
        }
    }
    outline.close_path();
    outline
}

/// From SVG path data, as far as its first error.
pub(super) fn create_path(_: &mut Cx, data: Option<String>) -> Result<Rc<Path>> {
    let path = Path::default();
    for segment in SimplifyingPathParser::from(data.as_deref().unwrap_or_default()).map_while(|segment| segment.ok()) {
        path.push(match segment {
            SimplePathSegment::MoveTo { x, y } => PathEl::MoveTo((x, y).into()),
            SimplePathSegment::LineTo { x, y } => PathEl::LineTo((x, y).into()),
            SimplePathSegment::Quadratic { x1, y1, x, y } => PathEl::QuadTo((x1, y1).into(), (x, y).into()),
            SimplePathSegment::CurveTo { x1, y1, x2, y2, x, y } => {
                PathEl::CurveTo((x1, y1).into(), (x2, y2).into(), (x, y).into())
            }
            SimplePathSegment::ClosePath => PathEl::ClosePath,
        })?;
    }
    Ok(Rc::new(path))
}

pub(super) fn begin_path(_: &mut Cx, path: Rc<Path>) -> Result<()> {
    path.clear();
    Ok(())
}

pub(super) fn close_path(_: &mut Cx, path: Rc<Path>) -> Result<()> {
    path.push(PathEl::ClosePath)
}

pub(super) fn move_to(_: &mut Cx, path: Rc<Path>, x: f64, y: f64) -> Result<()> {
    path.push(PathEl::MoveTo((x, y).into()))
}

pub(super) fn line_to(_: &mut Cx, path: Rc<Path>, x: f64, y: f64) -> Result<()> {
    path.reach((x, y).into())
}

pub(super) fn quadratic_curve_to(_: &mut Cx, path: Rc<Path>, x1: f64, y1: f64, x: f64, y: f64) -> Result<()> {
    path.push(PathEl::QuadTo((x1, y1).into(), (x, y).into()))
}

#[expect(clippy::too_many_arguments, reason = "an array would be allocated at each call")]
pub(super) fn bezier_curve_to(
    _: &mut Cx,
    path: Rc<Path>,
    x1: f64,
    y1: f64,
    x2: f64,
    y2: f64,
    x: f64,
    y: f64,
) -> Result<()> {
    path.push(PathEl::CurveTo((x1, y1).into(), (x2, y2).into(), (x, y).into()))
}

pub(super) fn arc_to(_: &mut Cx, path: Rc<Path>, x1: f64, y1: f64, x2: f64, y2: f64, radius: f64) -> Result<()> {
    let corner = Point::new(x1, y1);
    let Some(from) = path.last_point() else { return path.reach(corner) };
    let (back, ahead) = ((from - corner).normalize(), (Point::new(x2, y2) - corner).normalize());
    let (sine, cosine) = (back.cross(ahead), back.dot(ahead));
    // Points that coincide have no direction, which gives NaN.
    if radius == 0.0 || sine.is_nan() || sine.abs() < 1e-9 {
        return path.reach(corner);
    }
    let center = corner + (back + ahead) * (radius / sine.abs());
    let tangent_point = corner + back * (radius * (1.0 + cosine) / sine.abs());
    let sweep = (-sine).atan2(-cosine);
    path.add_arc(Affine::scale(radius).then_translate(center.to_vec2()), (tangent_point - center).atan2(), sweep)
}

#[expect(clippy::too_many_arguments, reason = "an array would be allocated at each call")]
pub(super) fn ellipse(
    _: &mut Cx,
    path: Rc<Path>,
    x: f64,
    y: f64,
    radius_x: f64,
    radius_y: f64,
    rotation: f64,
    start: f64,
    sweep: f64,
) -> Result<()> {
    let shape = Affine::scale_non_uniform(radius_x, radius_y).then_rotate(rotation).then_translate((x, y).into());
    path.add_arc(shape, start % TAU, sweep.clamp(-TAU, TAU))
}

pub(super) fn rectangle(x: f64, y: f64, width: f64, height: f64) -> [PathEl; 5] {
    let (right, bottom) = (x + width, y + height);
    let line = |x, y| PathEl::LineTo(Point::new(x, y));
    [PathEl::MoveTo((x, y).into()), line(right, y), line(right, bottom), line(x, bottom), PathEl::ClosePath]
}

pub(super) fn rect(_: &mut Cx, path: Rc<Path>, x: f64, y: f64, width: f64, height: f64) -> Result<()> {
    rectangle(x, y, width, height).into_iter().try_for_each(|element| path.push(element))
}

pub(super) fn add_path(_: &mut Cx, path: Rc<Path>, other: Rc<Path>, matrix: Matrix) -> Result<()> {
    // A copy, since a path may be added to itself.
    let added = to_affine(matrix) * &*other.outline();
    added.into_iter().try_for_each(|element| path.push(element))
}
