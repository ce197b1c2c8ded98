//! What a mesh says of a host's part in it, as the capture records it.

use crate::output::Output;
use crate::reader::{Match, Reader};
use crate::{Field, NicName, Subject};

pub static READER: Reader = Reader {
    view: "mesh",
    command: |command| command.is(&["roce-triage"]) && command.has(&["mesh"]),
    detect: |context| Match::Fits.when(context.line.starts_with("mesh: ")),
    read,
};

fn read(out: &mut Output) {
    for line in out.lines() {
        match line.trimmed().split(' ').collect::<Vec<_>>()[..] {
            ["mesh:", "device", device, "rail", rail] => {
                out.about(Subject::Nic(NicName {
                    rdma: Some(device.into()),
                    ..NicName::default()
                }));
                out.put_text(Field::MeshRail, "rail", rail, line.number);
            }
            ["mesh:", "rounds", rounds, "done"] => {
                out.about(Subject::Host);
                out.put_count(Field::MeshRounds, "rounds", rounds, line.number);
            }
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::{read, text};
    use crate::{Field, Value};

    #[test]
    fn rails_and_the_closing_line_are_read() {
        let parsed =
            read("roce-triage mesh", "mesh: device mlx5_2 rail mlx5_0\nmesh: rounds 5 done\n");
        assert_eq!(parsed.records[0].get(Field::MeshRail), text("mlx5_0"));
        assert_eq!(parsed.records[1].get(Field::MeshRounds), Some(Value::Count(5)));
    }
}
