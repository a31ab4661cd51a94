//! A tree as HTML: <https://html.spec.whatwg.org/multipage/parsing.html#serialising-html-fragments>

use std::io;

use html5ever::serialize::{HtmlSerializer, SerializeOpts, Serializer, TraversalScope};

use super::arena::{Arena, NodeId};
use super::names::Name;

enum Step {
    /// This node and then its later siblings.
    From(NodeId),
    Close(NodeId),
}

impl Arena {
    pub(super) fn to_html(&self, root: NodeId, includes_root: bool) -> io::Result<String> {
        let context = if includes_root { self[root].parent } else { Some(root) };
        let context =
            context.filter(|&id| self[id].name.is_element()).map(|id| self.names.get(self[id].name).name.clone());
        let options = SerializeOpts { traversal_scope: TraversalScope::ChildrenOnly(context), ..Default::default() };
        let mut out = HtmlSerializer::new(Vec::new(), options);
        let mut steps = Vec::new();
        if includes_root {
            self.open(root, &mut out, &mut steps)?;
        } else {
            steps.extend(self.first_serialized_child(root).map(Step::From));
        }
        while let Some(step) = steps.pop() {
            match step {
                Step::From(id) => {
                    steps.extend(self[id].next.map(Step::From));
                    self.open(id, &mut out, &mut steps)?;
                }
                Step::Close(id) => out.end_elem(self.names.get(self[id].name).name.clone())?,
            }
        }
        String::from_utf8(out.writer).map_err(io::Error::other)
    }

    fn first_serialized_child(&self, id: NodeId) -> Option<NodeId> {
        self[if self[id].name == Name::TEMPLATE { self[id].link? } else { id }].first_child
    }

    fn open(&self, id: NodeId, out: &mut impl Serializer, steps: &mut Vec<Step>) -> io::Result<()> {
        let node = &self[id];
        let label = || node.attribute(Name::NAME).map_or("", |label| label);
        match node.name {
            Name::TEXT => out.write_text(&node.text),
            Name::COMMENT => out.write_comment(&node.text),
            Name::DOCTYPE => out.write_doctype(label()),
            Name::INSTRUCTION => out.write_processing_instruction(label(), &node.text),
            name => {
                steps.push(Step::Close(id));
                steps.extend(self.first_serialized_child(id).map(Step::From));
                let attributes = node.attributes.iter().map(|each| (&self.names.get(each.name).name, &*each.value));
                out.start_elem(self.names.get(name).name.clone(), attributes)
            }
        }
    }
}
