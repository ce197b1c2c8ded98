use crate::read;

#[test]
fn no_typed_password_survives_reading() {
    for lines in [
        "ops@h2's password: Tr0ub4dor",
        "[sudo] password for ops: Tr0ub4dor and more",
        "Password: \nTr0ub4dor",
        "Enter passphrase for key '/k': Tr0ub4dor",
        "a@h1:~$ Tr0ub4dor\n-bash: Tr0ub4dor: command not found",
        "a@h1:~$ sshpass -p 'Tr0ub4dor x' ssh h2 ibstat",
        "a@h1:~$ echo Tr0ub4dor | sudo -S mlxlink",
        "a@h1:~$ ipmitool -U admin -P Tr0ub4dor sel",
        "a@h1:~$ ansible all -e ansible_ssh_pass=Tr0ub4dor -a ibstat",
        "a@h1:~$ tool --password Tr0ub4dor",
        "nv set system aaa user ops hashed-password 'Tr0ub4dor'",
        "nv set system aaa tacacs server 1 secret Tr0ub4dor",
        "nv set service snmp-server readonly-community Tr0ub4dor access any",
        "  \"secret\": \"Tr0ub4dor\",",
        "HF_TOKEN=Tr0ub4dor",
        "AWS_SECRET_ACCESS_KEY=Tr0ub4dor",
        "https_proxy=http://ops:Tr0ub4dor@proxy:3128",
        "The password is Tr0ub4dor",
        "-----BEGIN OPENSSH PRIVATE KEY-----\nTr0ub4dor\n-----END OPENSSH PRIVATE KEY-----",
    ] {
        let text = format!("a@h1:~$ x\n{lines}\na@h1:~$ y\nk: 1\n");
        let capture = read(&text);
        assert!(!format!("{capture:?}").contains("Tr0ub4dor"), "{capture:?}");
        assert_eq!(capture.sources[0].text.lines().count(), text.lines().count());
    }
    let late = read("Password: \nsu: failure\na@h1:~$ letmein\nletmein: command not found\n");
    assert!(!format!("{late:?}").contains("letmein"));
}

#[test]
fn what_only_mentions_a_password_is_kept() {
    let text = "a@h1:~$ sudo x\n[sudo] password for a: \n106\nsudo: a password is required\n\
        Permission denied (publickey,password).\na@h1:~$ mlnx_qos\nbash: mlnx_qos: command not found\n\
        macsec-bypass off\nPCI_PASSTHROUGH=1\nRKey 0x1\n";
    assert_eq!(read(text).sources[0].text, text);
}
