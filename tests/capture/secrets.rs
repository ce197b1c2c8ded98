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
        "nv set system snmp-server username m auth-sha Tr0ub4dor encrypt-aes Tr0ub4dor",
        "nv set service snmp-server username m auth-md5 'Tr0ub4dor x' encrypt-des Tr0ub4dor",
        "  readonly-community:\n    Tr0ub4dor:\n      access:\n        any: {}\n    Tr0ub4dor2: {}",
        "readonly-community:\nTr0ub4dor:\naccess:",
        "  auth-sha:\n    Tr0ub4dor:\n      encrypt-aes:\n        Tr0ub4dor: {}",
        "  auth-md5: Tr0ub4dor",
        r#"{"readonly-community":{"Tr0ub4dor":{"access":{}},"Tr0ub4dor2":{}},"auth-md5":"Tr0ub4dor"}"#,
        "\"auth-sha\": {\n  \"Tr0ub4dor\": {\n    \"encrypt-aes\": {\n      \"Tr0ub4dor\": {}\n}}}",
        "[readonly-community]  Tr0ub4dor",
        "snmp-server user m g v3 auth sha Tr0ub4dor priv aes-128 Tr0ub4dor",
        "snmp-server host 192.0.2.1 version 2c Tr0ub4dor",
        "createUser m SHA Tr0ub4dor AES \"Tr0ub4dor\"",
        "rocommunity Tr0ub4dor default",
        "a@h1:~$ snmpwalk -v3 -a SHA -A Tr0ub4dor -x AES -X Tr0ub4dor h2",
        "a@h1:~$ snmpget -v2c -c Tr0ub4dor h2",
        "tacacs-server host 192.0.2.1 key 7 Tr0ub4dor",
        " neighbor swp1 password Tr0ub4dor",
        "ntp authentication-key 1 md5 Tr0ub4dor",
        "NGC_KEY=Tr0ub4dor",
        "export OPENAI_APIKEY='Tr0ub4dor'",
        "MYSQL_PWD=Tr0ub4dor SECRET_KEY_BASE=Tr0ub4dor REGISTRY_AUTH=Tr0ub4dor",
        "a@h1:~$ python train.py --wandb_key Tr0ub4dor --hf_token Tr0ub4dor --db-pass=Tr0ub4dor",
        "a@h1:~$ python train.py logger.api_key=Tr0ub4dor --wandb.key Tr0ub4dor --key Tr0ub4dor",
        "a@h1:~$ wandb login --relogin Tr0ub4dor",
        "a@h1:~$ docker login -u me -p Tr0ub4dor registry.example",
        "a@h1:~$ echo Tr0ub4dor | docker login --password-stdin",
        "a@h1:~$ curl -u me:Tr0ub4dor -H 'Authorization: Basic Tr0ub4dor' h2",
        r#"{"token":"Tr0ub4dor"}"#,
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
        macsec-bypass off\nPCI_PASSTHROUGH=1\nRKey 0x1\n\
        NCCL_IB_PKEY=0x8001 TOKENIZERS_PARALLELISM=false\ntrain --max_tokens 100 --tokenizer big\n\
        Actor Key: 21\n\"ad_actor_key\": 21,\n\"authorized-key\": {\nHost key verification failed.\n\
        readonly-community: {}\nstate: enabled\n";
    assert_eq!(read(text).sources[0].text, text);
}

#[test]
fn json_stays_valid_and_keeps_what_lies_beside_a_secret() {
    let json = r#"{"secret":"s","readonly-community":{"c":{"access":{"any":{}}}},"mtu":9216}"#;
    let text = &read(&format!("a@h1:~$ x\n{json}\n")).sources[0].text;
    let expected = json.replace("\"s\"", "\"<removed>\"").replace("\"c\"", "\"<removed>\"");
    assert_eq!(text.lines().nth(1), Some(expected.as_str()));
}

#[test]
fn the_secrets_of_sonic_eos_and_nx_os_are_removed() {
    let lines = [
        r#"  "TACPLUS|global": {"value": {"passkey": "hunter22"}},"#,
        r#"  "SNMP_COMMUNITY|hunter22": {"value": {"TYPE": "RO"}},"#,
        "  \"SNMP_COMMUNITY\": {\n    \"hunter22\": {\"TYPE\": \"RO\"}\n  },",
        "  \"NTP_KEY\": {\n    \"1\": {\n      \"value\": \"hunter22\"\n    }\n  },",
        r#"  "primary_cak": "hunter22","#,
        "admin@tor1:~$ sudo config tacacs passkey hunter22",
        "admin@tor1:~$ sudo config snmp community add hunter22 RO",
        "aaa root secret sha512 hunter22",
        "   isis authentication key 7 hunter22",
        "    password 3 hunter22",
        "    key-octet-string 7 hunter22 cryptographic-algorithm AES_128_CMAC",
        "   key 0a1b 7 hunter22",
    ];
    for line in lines {
        let kept = roce_triage::capture::secrets::scrub(format!("{line}\n"));
        assert!(!kept.contains("hunter22") && kept.contains("<removed>"), "{kept}");
    }
}
