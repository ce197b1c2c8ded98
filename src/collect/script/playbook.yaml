# Collects evidence for roce-triage. It only reads, and leaves no file on any device.
# Give as many forks as there are devices, so that their windows line up:
#   ansible-playbook -i INVENTORY --forks 100 THIS_FILE
#   roce-triage replay roce-capture
- name: Collect RoCE evidence
  hosts: all
  gather_facts: false
  become: false
  tasks:
    - name: Read the settings, and the counters twice
      ansible.builtin.raw: sh -c {{ collector | quote }}
      register: collected
      changed_when: false

    - name: Make the capture folder
      ansible.builtin.file:
        path: "{{ capture_dir }}"
        state: directory
        mode: "0700"
      delegate_to: localhost
      run_once: true

    - name: Save each device's output
      ansible.builtin.copy:
        content: "{{ collected.stdout }}"
        dest: "{{ capture_dir }}/{{ inventory_hostname | regex_replace('[^A-Za-z0-9._-]', '_') }}.log"
        mode: "0600"
      delegate_to: localhost
  vars:
    capture_dir: "{{ playbook_dir }}/roce-capture"
    collector: !unsafe |
