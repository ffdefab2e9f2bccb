//! Names and what they stand for.

use std::sync::Arc;

use litlab_syntax::Symbol;
use litlab_syntax::hlsl::Path;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Checker;
use crate::{FunctionId, Modifier, Modifiers, Name, Struct, Type, VariableId};

/// The global scope, a namespace, or the methods and inner types of a struct.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct NamespaceId(usize);

#[derive(Default)]
struct Namespace {
    parent: Option<NamespaceId>,
    base: Option<NamespaceId>,
    owner: Option<Arc<Struct>>,
    members: FxHashMap<Symbol, Meanings>,
}

#[derive(Clone)]
pub(super) enum Entity {
    Variable(VariableId),
    Function(FunctionId),
    /// A struct, or a typedef with the modifiers that it carries.
    Type {
        name: Name,
        ty: Type,
        modifiers: Modifiers,
    },
    Namespace(NamespaceId),
}

/// Where the checker stands.
#[derive(Default)]
pub(super) struct Context {
    pub namespace: NamespaceId,
    pub function: Option<FunctionId>,
    /// A body that is checked late sees only so many of the declarations outside it.
    pub horizon: Option<usize>,
    /// For each name its locals, the innermost last.
    pub locals: FxHashMap<Symbol, SmallVec<[Local; 1]>>,
    /// The names that each open block declares.
    pub blocks: Vec<Vec<Symbol>>,
    /// The variable whose initialiser is being checked.
    pub initializing: Option<VariableId>,
    pub in_loop: bool,
    /// Whether the innermost thing to break out of is a `switch`.
    pub in_switch: bool,
    /// Whether the code may be dead. FXC lets bad constants pass there.
    pub conditional: bool,
}

/// Where a name is declared, which decides how far it reaches.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Extent {
    Block,
    /// It outlives its loop, and may be declared again.
    ForHeader,
}

pub(super) struct Local {
    entity: Entity,
    depth: usize,
    extent: Extent,
}

/// What one name stands for, each with its place in the order of declaration.
type Meanings = SmallVec<[(usize, Entity); 1]>;

pub(super) struct Scopes {
    namespaces: Vec<Namespace>,
    of_struct: FxHashMap<*const Struct, NamespaceId>,
    pub declared: usize,
}

impl Scopes {
    pub fn with_capacity(globals: usize) -> Self {
        let members = FxHashMap::with_capacity_and_hasher(globals, Default::default());
        Self {
            namespaces: vec![Namespace { members, ..Namespace::default() }],
            of_struct: FxHashMap::default(),
            declared: 0,
        }
    }

    pub fn add_namespace(&mut self, parent: NamespaceId) -> NamespaceId {
        self.namespaces.push(Namespace { parent: Some(parent), ..Namespace::default() });
        NamespaceId(self.namespaces.len() - 1)
    }

    pub fn set_owner(&mut self, namespace: NamespaceId, owner: &Arc<Struct>) {
        self.namespaces[namespace.0].base = owner.base.as_ref().map(|base| self.of_struct(base));
        self.namespaces[namespace.0].owner = Some(owner.clone());
        self.of_struct.insert(Arc::as_ptr(owner), namespace);
    }

    pub fn owner(&self, namespace: NamespaceId) -> Option<&Arc<Struct>> {
        self.namespaces[namespace.0].owner.as_ref()
    }

    pub fn of_struct(&self, definition: &Arc<Struct>) -> NamespaceId {
        self.of_struct[&Arc::as_ptr(definition)]
    }

    pub fn add(&mut self, namespace: NamespaceId, name: &Symbol, entity: Entity) {
        self.namespaces[namespace.0].members.entry(name.clone()).or_default().push((self.declared, entity));
        self.declared += 1;
    }

    /// Like [`Self::add`], but from here on it is found before the name's other meanings.
    fn add_in_front(&mut self, namespace: NamespaceId, name: &Symbol, entity: Entity) {
        self.namespaces[namespace.0].members.entry(name.clone()).or_default().insert(0, (self.declared, entity));
        self.declared += 1;
    }

    /// What a namespace itself declares under a name, before the horizon.
    pub fn own<'a>(
        &'a self,
        namespace: NamespaceId,
        name: &Symbol,
        horizon: Option<usize>,
    ) -> impl Iterator<Item = &'a Entity> + use<'a> {
        let all = self.namespaces[namespace.0].members.get(name).into_iter().flatten();
        all.filter(move |(order, _)| horizon.is_none_or(|horizon| *order < horizon)).map(|(_, entity)| entity)
    }

    /// Whether the global scope has declared a name so far.
    pub fn knows(&self, name: &Symbol) -> bool {
        self.namespaces[0].members.contains_key(name)
    }

    /// A struct's namespace and those of its bases.
    pub fn with_bases(&self, namespace: NamespaceId) -> impl Iterator<Item = NamespaceId> {
        std::iter::successors(Some(namespace), |id| self.namespaces[id.0].base)
    }

    fn outwards(&self, namespace: NamespaceId) -> impl Iterator<Item = NamespaceId> {
        std::iter::successors(Some(namespace), |id| self.namespaces[id.0].parent).flat_map(|id| self.with_bases(id))
    }
}

impl Checker<'_> {
    pub fn in_block<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        self.context.blocks.push(Vec::new());
        let result = check(self);
        for name in self.context.blocks.pop().unwrap_or_default() {
            self.context.locals.get_mut(&name).and_then(SmallVec::pop);
        }
        result
    }

    /// Declares a variable or a type in the innermost scope.
    pub fn declare(&mut self, name: &Name, entity: Entity, extent: Extent) {
        let same_kind = |other: &&Entity| std::mem::discriminant(*other) == std::mem::discriminant(&entity);
        let depth = self.context.blocks.len();
        let earlier = if depth == 0 {
            self.scopes.own(self.context.namespace, &name.text, None).find(same_kind)
        } else {
            let last = self.context.locals.get(&name.text).and_then(|locals| locals.last());
            last.filter(|local| local.depth == depth && [local.extent, extent] == [Extent::Block; 2])
                .map(|local| &local.entity)
                .filter(same_kind)
        };
        match earlier {
            Some(_) if entity.variable().is_some_and(|id| self.gives_way(id)) => return,
            Some(&Entity::Variable(id)) if self.gives_way(id) => {
                return self.scopes.add_in_front(self.context.namespace, &name.text, entity);
            }
            Some(Entity::Variable(id)) => return self.report(self.redeclared(name, &self.module[*id].name)),
            Some(Entity::Type { name: first, .. }) => return self.report(self.redeclared(name, first)),
            _ => {}
        }
        match self.context.blocks.last_mut() {
            Some(block) => {
                block.push(name.text.clone());
                self.context.locals.entry(name.text.clone()).or_default().push(Local { entity, depth, extent });
            }
            None => self.scopes.add(self.context.namespace, &name.text, entity),
        }
    }

    /// Whether it is an `extern` of the library: a name that only some versions of Unity have, so a shader may
    /// declare it as well. The library's functions go on using their own.
    fn gives_way(&self, id: VariableId) -> bool {
        let variable = &self.module[id];
        variable.modifiers.has(Modifier::Extern) && self.map.is_library(variable.name.span)
    }

    pub fn open_namespace(&mut self, name: &Name) -> NamespaceId {
        let parent = self.context.namespace;
        let known = self.scopes.own(parent, &name.text, None).find_map(|entity| self.as_namespace(entity));
        known.unwrap_or_else(|| {
            let namespace = self.scopes.add_namespace(parent);
            self.scopes.add(parent, &name.text, Entity::Namespace(namespace));
            namespace
        })
    }

    fn as_namespace(&self, entity: &Entity) -> Option<NamespaceId> {
        match entity {
            Entity::Namespace(id) => Some(*id),
            Entity::Type { ty: Type::Struct(definition), .. } => Some(self.scopes.of_struct(definition)),
            _ => None,
        }
    }

    /// The locals with a name, innermost first.
    pub fn locals(&self, name: &Symbol) -> impl Iterator<Item = &Entity> {
        self.context.locals.get(name).into_iter().flatten().rev().map(|local| &local.entity)
    }

    /// Everything that a plain name may mean, innermost first.
    pub fn visible(&self, name: &Symbol) -> impl Iterator<Item = &Entity> {
        self.locals(name).chain(self.outer(name))
    }

    /// The same without the locals.
    pub fn outer(&self, name: &Symbol) -> impl Iterator<Item = &Entity> {
        self.scopes.outwards(self.context.namespace).flat_map(move |id| self.scopes.own(id, name, self.context.horizon))
    }

    /// The namespace that a path's qualifiers name.
    pub fn qualifier(&self, path: &Path) -> Option<NamespaceId> {
        let mut qualifiers = path.qualifiers.iter();
        let first = if path.from_root {
            NamespaceId::default()
        } else {
            self.visible(&qualifiers.next()?.text).find_map(|entity| self.as_namespace(entity))?
        };
        qualifiers.try_fold(first, |outer, name| {
            self.scopes.own(outer, &name.text, None).find_map(|entity| self.as_namespace(entity))
        })
    }

    /// The namespaces in which a path's last name is sought, in order.
    pub fn search_order(&self, path: &Path) -> SmallVec<[NamespaceId; 4]> {
        if path.is_plain() {
            self.scopes.outwards(self.context.namespace).collect()
        } else {
            self.qualifier(path).into_iter().flat_map(|id| self.scopes.with_bases(id)).collect()
        }
    }

    /// The innermost meaning of a path that `wanted` accepts.
    pub fn find<T>(&self, path: &Path, wanted: impl Fn(&Entity) -> Option<T>) -> Option<T> {
        if path.is_plain() {
            return self.visible(&path.name.text).find_map(wanted);
        }
        let mut order = self.search_order(path).into_iter();
        order.find_map(|id| self.scopes.own(id, &path.name.text, self.context.horizon).find_map(&wanted))
    }

    /// The names, of any namespace or open block, that have a meaning which `wanted` accepts.
    pub fn names(&self, wanted: fn(&Entity) -> bool) -> Vec<&str> {
        let members = self
            .scopes
            .namespaces
            .iter()
            .flat_map(|it| &it.members)
            .filter(|(_, all)| all.iter().any(|(_, entity)| wanted(entity)));
        let locals = self.context.locals.iter().filter(|(_, all)| all.iter().any(|local| wanted(&local.entity)));
        members.map(|(name, _)| name.as_str()).chain(locals.map(|(name, _)| name.as_str())).collect()
    }
}

impl Entity {
    pub fn variable(&self) -> Option<VariableId> {
        if let Self::Variable(id) = self { Some(*id) } else { None }
    }

    pub fn function(&self) -> Option<FunctionId> {
        if let Self::Function(id) = self { Some(*id) } else { None }
    }

    pub fn is_type(&self) -> bool {
        matches!(self, Self::Type { .. })
    }
}
