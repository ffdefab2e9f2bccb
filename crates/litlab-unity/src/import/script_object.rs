//! Assets that are objects of a script's class, as URP's settings are.

use std::path::PathBuf;
use std::rc::Rc;

use litlab_scene::{Result, stem};

use super::{Asset, Importer, User};
use crate::serialized::{Object, Reference, Value, class};

pub struct ScriptObject {
    object: Rc<Object>,
    name: String,
    file: PathBuf,
}

impl ScriptObject {
    pub fn fields(&self) -> &Value {
        &self.object.fields
    }

    /// For the references that it holds.
    pub fn user(&self) -> User<'_> {
        User { name: &self.name, file: &self.file }
    }
}

impl Importer<'_> {
    pub fn script_object(&mut self, reference: &Value, what: &str, user: User) -> Option<ScriptObject> {
        let object = self.load_script_object(reference.reference()?, user);
        self.or_report(object, what, user).flatten()
    }

    fn load_script_object(&mut self, reference: Reference, user: User) -> Result<Option<ScriptObject>> {
        let file = match reference.file.and_then(|guid| self.project.find_without_index(guid)) {
            Some(file) => file,
            None => match self.resolve(reference, user)? {
                Asset::InFile(file, _) => file,
                Asset::Builtin(_) => return Ok(None),
            },
        };
        let object = self.object(&file, reference.id, &[class::MONO_BEHAVIOUR])?;
        let name = Some(object.fields["m_Name"].text()).filter(|name| !name.is_empty());
        Ok(Some(ScriptObject { name: name.map_or_else(|| stem(&file), str::to_owned), object, file }))
    }
}
