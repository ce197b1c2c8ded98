# How a Broadcom NIC spells the settings that differ from Linux's own. Fixes are printed, never run.
format: 1
settings:
  trust:
    doc: Whether the NIC classifies by DSCP, which it does once the DSCP has an entry.
    needs_window: true
    does: "{{ 'map DSCP ' ~ dscp ~ ' to priority ' ~ priority if 'dscp' in value else 'take the entry for DSCP ' ~ dscp ~ ' away' }}"
    run: ["sudo dcb app {{ 'add' if 'dscp' in value else 'del' }} dev {{ netdev }} dscp-prio {{ dscp }}:{{ priority }}"]
    verify:
      run: dcb -N app show dev {{ netdev }}
      shows: "{{ '' if 'dscp' in value else 'no ' }}{{ dscp }}:{{ priority }} under dscp-prio"
    keep: A reboot or a driver restart undoes this. Add the same command to whatever configures the NIC at boot.
  cable-length:
    doc: The firmware sizes the headroom.
    run: []
    otherwise: This NIC's firmware sizes its own headroom. Ask its vendor for the setting that suits a long cable.
  cnp-reaction: &congestion_control
    doc: Linux has no command for it.
    run: []
    otherwise: Turn congestion control on with the adapter vendor's own RoCE setup tool. Linux has no command for it.
  cnp-sending: *congestion_control
