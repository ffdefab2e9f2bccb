//! What calls and constructors say of their arguments.

use litlab_hlsl::Intrinsic;
use litlab_syntax::hlsl::{BinaryOp, Expr, ExprKind, Name, TextureShape};

use super::expressions::{Value, common};
use super::walk::Walker;
use super::{Key, Ty, Use};
use crate::names::Space;

#[rustfmt::skip]
const TO_CLIP_SPACE: [&str; 7] = [
    "UnityObjectToClipPos", "UnityWorldToClipPos", "UnityViewToClipPos", "UnityPixelSnap", "TransformObjectToHClip",
    "TransformWorldToHClip", "TransformWViewToHClip",
];
/// What `UNITY_MATRIX_MVP`, `UNITY_MATRIX_VP` and `UNITY_MATRIX_P` stand for.
const PROJECTIONS: [&str; 3] = ["unity_MatrixMVP", "unity_MatrixVP", "glstate_matrix_projection"];

/// Starts of the library's functions that take a value in object space.
const OF_OBJECT_SPACE: [&str; 6] =
    ["UnityObjectTo", "ObjSpace", "WorldSpaceLightDir", "WorldSpaceViewDir", "TransformObjectTo", "GetVertex"];

/// With or without a cast.
fn is_named(expression: &Expr, name: &str) -> bool {
    match &expression.kind {
        ExprKind::Cast(.., operand) => is_named(operand, name),
        ExprKind::Path(path) => path.name.text == name,
        _ => false,
    }
}

impl Walker<'_> {
    pub fn call(&mut self, name: &Name, arguments: &[Expr]) -> Value {
        if let Some(ty) = self.aliases.get(&name.text).cloned() {
            return self.construct(ty, arguments);
        }
        if self.overloads.contains_key(&name.text) {
            return self.call_declared(name, arguments);
        }
        let values: Vec<_> = arguments.iter().map(|argument| self.value(argument)).collect();
        if Intrinsic::from_name(&name.text).is_none() {
            self.meet(&Key::Function(name.text.clone()), name.span);
            return Value::default();
        }
        if let ("mul", [a, b], [first, second]) = (name.text.as_str(), arguments, &values[..]) {
            // A normal is turned by the inverse, from the other side.
            let in_object_space = [(second, a, "unity_ObjectToWorld"), (first, b, "unity_WorldToObject")];
            for (vector, ..) in in_object_space.into_iter().filter(|(_, matrix, name)| is_named(matrix, name)) {
                self.put_in(vector, Some(Space::Object));
            }
        }
        let projects = arguments.first().is_some_and(|first| PROJECTIONS.iter().any(|name| is_named(first, name)));
        Value { is_clip: name.text == "mul" && projects, ..self.intrinsic(&name.text, &values) }
    }

    fn call_declared(&mut self, name: &Name, arguments: &[Expr]) -> Value {
        let fitting: Vec<_> =
            self.overloads[&name.text].iter().filter(|(_, all)| all.len() == arguments.len()).cloned().collect();
        let mut values = Vec::new();
        for (index, argument) in arguments.iter().enumerate() {
            let wanted = fitting.first().map(|(_, parameters)| &parameters[index]);
            let value = self.place(argument, wanted.is_some_and(|&(_, is_written)| is_written));
            if !matches!(argument.kind, ExprKind::Unary(..) | ExprKind::Binary(..) | ExprKind::Call(..)) {
                self.note(&value, |usage| usage.whole_uses += 1);
            }
            match wanted.filter(|wanted| fitting.iter().all(|(_, parameters)| parameters[index] == **wanted)) {
                Some((ty, true)) => {
                    self.give(&value, &ty.clone().into());
                    self.show_target(argument);
                }
                Some((ty, false)) => self.require(&value, ty),
                None => {}
            }
            self.mark(&value, Use::Argument);
            if OF_OBJECT_SPACE.iter().any(|start| name.text.starts_with(start)) {
                self.put_in(&value, Some(Space::Object));
            }
            values.push(value);
        }
        if name.text.starts_with("UnpackNormal") || name.text == "UnpackScaleNormal" {
            let carriers = values.iter().filter_map(|value| value.source.clone()).collect();
            self.mark(&Value { carriers, ..Value::default() }, Use::Unpacked);
        }
        let matches =
            |parameters: &[(Ty, bool)]| parameters.iter().zip(&values).all(|((ty, _), value)| *ty == value.ty);
        let chosen = fitting.iter().find(|(_, parameters)| matches(parameters)).or(self.overloads[&name.text].first());
        let ty = chosen.map_or(Ty::Unknown, |(result, _)| result.clone());
        let spaces =
            [("ObjSpace", Space::Object), ("UnpackNormal", Space::Tangent), ("UnpackScaleNormal", Space::Tangent)];
        let space = spaces.iter().find(|(start, _)| name.text.starts_with(start)).map(|&(_, space)| space);
        Value { is_clip: TO_CLIP_SPACE.contains(&&*name.text), space, ..ty.into() }
    }

    fn intrinsic(&mut self, name: &str, values: &[Value]) -> Value {
        let all = values.iter().fold(Ty::SCALAR, |all, value| common(&all, &value.ty));
        match (name, values) {
            (_, [texture, coordinate, ..]) if name.starts_with("tex") => {
                let shapes =
                    [("tex1D", TextureShape::D1), ("tex3D", TextureShape::D3), ("texCUBE", TextureShape::Cube)];
                let shape =
                    shapes.iter().find(|(start, _)| name.starts_with(start)).map_or(TextureShape::D2, |it| it.1);
                self.require(texture, &Ty::Sampler(shape));
                let takes_four = ["lod", "proj", "bias"].iter().any(|end| name.ends_with(end));
                self.sample(texture, coordinate, shape, if takes_four { 4 } else { shape.coordinates() })
            }
            ("mul", [a, b]) => self.product(a, b).into(),
            ("normalize", [vector]) => {
                self.mark_vector(vector);
                if vector.terms.is_empty() {
                    self.mark(vector, Use::Normalized);
                }
                vector.clone()
            }
            ("dot" | "distance" | "length" | "reflect" | "refract" | "cross", _) => {
                let (vectors, rest) = values.split_at(values.len().min(2));
                for vector in vectors {
                    self.mark_vector(vector);
                    self.put_beside(vector, &all);
                    self.put_in(vector, vectors.iter().find_map(|other| other.space));
                }
                rest.iter().for_each(|ratio| self.require(ratio, &Ty::SCALAR));
                if matches!(name, "dot" | "distance" | "length") { Ty::SCALAR } else { Ty::Vector(3) }.into()
            }
            ("any" | "all" | "determinant", _) => Ty::SCALAR.into(),
            ("lit", _) => Ty::Vector(4).into(),
            ("transpose", [Value { ty: Ty::Matrix(rows, columns), .. }]) => Ty::Matrix(*columns, *rows).into(),
            ("pow", [base, exponent]) => {
                self.mark(exponent, Use::Exponent);
                if base.terms.is_empty() {
                    self.mark(base, Use::Factor);
                }
                base.clone()
            }
            ("lerp", [a, b, share]) => {
                self.mark(share, Use::Share);
                let blend = self.combine(BinaryOp::Add, a.clone(), b.clone());
                Value { ty: if blend.ty == Ty::Unknown { Ty::Unknown } else { all }, ..blend }
            }
            (_, [only]) => Value { source: None, is_clip: false, ..only.clone() },
            _ => all.into(),
        }
    }

    fn put_in(&mut self, value: &Value, space: Option<Space>) {
        self.note(value, |usage| usage.space = usage.space.or(space));
    }

    fn mark_vector(&mut self, value: &Value) {
        let carriers = [&value.carriers[..], &value.terms].concat();
        self.mark(&Value { carriers, ..Value::default() }, Use::Vector);
    }

    fn sample(&mut self, texture: &Value, coordinate: &Value, shape: TextureShape, width: u8) -> Value {
        let source = texture.carriers.first().cloned();
        self.put_beside(coordinate, &Ty::Vector(width));
        if width == 4 {
            self.require(coordinate, &Ty::Vector(4));
        }
        if shape.is_cube() {
            self.mark(coordinate, Use::CubeCoordinate);
        } else if let (Some(Key::Variable(name)), 1, 2) = (&source, coordinate.carriers.len(), width) {
            self.note(coordinate, |usage| _ = usage.samples.get_or_insert_with(|| name.clone()));
        }
        Value { source, ..Ty::Vector(4).into() }
    }

    /// The operand whose name says nothing of its type is the matrix.
    fn product(&mut self, a: &Value, b: &Value) -> Ty {
        match (&a.ty, &b.ty) {
            (Ty::Matrix(rows, _), Ty::Matrix(_, columns)) => Ty::Matrix(*rows, *columns),
            (Ty::Matrix(rows, columns), _) => {
                self.put_beside(b, &Ty::Vector(*columns));
                Ty::Vector(*rows)
            }
            (_, Ty::Matrix(_, columns)) => {
                self.mark(a, Use::Vector);
                Ty::Vector(*columns)
            }
            (Ty::Unknown, Ty::Vector(width @ 2..)) | (Ty::Vector(width @ 2..), Ty::Unknown) => {
                self.require(if a.ty == Ty::Unknown { a } else { b }, &Ty::Matrix(*width, *width));
                Ty::Vector(*width)
            }
            (a, b) => common(a, b),
        }
    }

    pub fn method(&mut self, object: &Expr, name: &Name, arguments: &[Expr]) -> Value {
        let object = self.value(object);
        let values: Vec<_> = arguments.iter().map(|argument| self.value(argument)).collect();
        let shape = if let Ty::Texture(shape) = object.ty { shape } else { TextureShape::D2 };
        let takes_sampler = ["Sample", "Gather", "Calculate"].iter().any(|start| name.text.starts_with(start));
        if takes_sampler || name.text == "Load" || name.text == "GetDimensions" {
            self.require(&object, &Ty::Texture(shape));
        }
        let ([state, coordinate, ..], true) = (&values[..], takes_sampler) else { return Value::default() };
        self.require(state, &Ty::Other("SamplerState"));
        self.sample(&object, coordinate, shape, shape.coordinates())
    }

    /// The first argument that could have any width takes what the others leave.
    pub fn construct(&mut self, ty: Ty, arguments: &[Expr]) -> Value {
        let values: Vec<_> = arguments.iter().map(|argument| self.value(argument)).collect();
        let Some(total) = ty.width().filter(|_| values.len() <= 4) else { return ty.into() };
        if values.len() == usize::from(total) {
            values.iter().for_each(|value| self.require(value, &Ty::SCALAR));
        } else if let Some(open) = values.iter().position(|value| !value.carriers.is_empty()) {
            let others = values.iter().enumerate().filter(|&(index, _)| index != open);
            let taken: u8 = others.map(|(_, value)| value.ty.width().unwrap_or(1)).sum();
            if taken < total {
                self.require(&values[open], &Ty::Vector(total - taken));
            }
        }
        ty.into()
    }
}
