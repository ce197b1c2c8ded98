use std::net::Ipv6Addr;
use std::ptr::{self, NonNull};
use std::sync::Arc;
use std::{io, mem};

use super::sys::{self, ibv_qp_attr_mask as Mask, ibv_qp_state as State};
use super::{CompletionQueue, Region, created, succeeded};

/// Not 7, which Soft-RoCE takes for "for ever".
const RETRIES: u8 = 6;

/// How to reach a peer.
pub struct Route {
    pub port: u8,
    /// The local GID index and the peer's GID. `None` within an InfiniBand subnet.
    pub gids: Option<(u8, Ipv6Addr)>,
    pub lid: u16,
    pub mtu: u32,
    pub tclass: u8,
    pub service_level: u8,
    pub ack_timeout: u8,
    pub first_psn: u32,
}

/// A reliable connection that carries RDMA WRITE.
pub struct QueuePair {
    raw: NonNull<sys::ibv_qp>,
    _completions: Arc<CompletionQueue>,
}

// SAFETY: libibverbs is thread-safe.
unsafe impl Send for QueuePair {}

impl QueuePair {
    pub fn new(completions: &Arc<CompletionQueue>, depth: u32) -> io::Result<Self> {
        // SAFETY: all zeroes is a valid `ibv_qp_init_attr`.
        let mut wanted: sys::ibv_qp_init_attr = unsafe { mem::zeroed() };
        wanted.send_cq = completions.raw.as_ptr();
        wanted.recv_cq = completions.raw.as_ptr();
        wanted.qp_type = sys::ibv_qp_type::IBV_QPT_RC;
        wanted.cap.max_send_wr = depth;
        wanted.cap.max_send_sge = 1;
        wanted.cap.max_recv_wr = 1;
        wanted.cap.max_recv_sge = 1;
        let domain = completions.device.domain.as_ptr();
        // SAFETY: the domain and the completion queue live as long as `completions`.
        let raw = created(unsafe { sys::ibv_create_qp(domain, &mut wanted) })?;
        Ok(Self { raw, _completions: completions.clone() })
    }

    pub fn number(&self) -> u32 {
        // SAFETY: the queue pair is alive, and its number never changes.
        unsafe { (*self.raw.as_ptr()).qp_num }
    }

    pub fn connect(&self, route: &Route, peer_number: u32) -> io::Result<()> {
        // SAFETY: all zeroes is a valid `ibv_qp_attr`.
        let mut wanted: sys::ibv_qp_attr = unsafe { mem::zeroed() };
        wanted.port_num = route.port;
        wanted.qp_access_flags = sys::ibv_access_flags::IBV_ACCESS_REMOTE_WRITE.0;
        wanted.path_mtu = (route.mtu / 128).ilog2();
        wanted.dest_qp_num = peer_number;
        wanted.rq_psn = route.first_psn;
        wanted.sq_psn = route.first_psn;
        wanted.max_dest_rd_atomic = 1;
        wanted.max_rd_atomic = 1;
        wanted.min_rnr_timer = 12;
        wanted.timeout = route.ack_timeout;
        wanted.retry_cnt = RETRIES;
        wanted.rnr_retry = RETRIES;
        wanted.ah_attr.port_num = route.port;
        wanted.ah_attr.dlid = route.lid;
        wanted.ah_attr.sl = route.service_level;
        if let Some((index, peer)) = route.gids {
            wanted.ah_attr.is_global = 1;
            wanted.ah_attr.grh.sgid_index = index;
            wanted.ah_attr.grh.dgid.raw = peer.octets();
            wanted.ah_attr.grh.hop_limit = 64;
            wanted.ah_attr.grh.traffic_class = route.tclass;
        }

        let init = Mask::IBV_QP_PKEY_INDEX | Mask::IBV_QP_PORT | Mask::IBV_QP_ACCESS_FLAGS;
        let receive = Mask::IBV_QP_AV
            | Mask::IBV_QP_PATH_MTU
            | Mask::IBV_QP_DEST_QPN
            | Mask::IBV_QP_RQ_PSN
            | Mask::IBV_QP_MAX_DEST_RD_ATOMIC
            | Mask::IBV_QP_MIN_RNR_TIMER;
        let send = Mask::IBV_QP_SQ_PSN
            | Mask::IBV_QP_TIMEOUT
            | Mask::IBV_QP_RETRY_CNT
            | Mask::IBV_QP_RNR_RETRY
            | Mask::IBV_QP_MAX_QP_RD_ATOMIC;
        for (state, mask) in
            [(State::IBV_QPS_INIT, init), (State::IBV_QPS_RTR, receive), (State::IBV_QPS_RTS, send)]
        {
            wanted.qp_state = state;
            let mask = (mask | Mask::IBV_QP_STATE).0 as i32;
            // SAFETY: the queue pair is alive.
            succeeded(unsafe { sys::ibv_modify_qp(self.raw.as_ptr(), &mut wanted, mask) })?;
        }
        Ok(())
    }

    /// Rings one doorbell for the whole batch, which yields one completion.
    pub fn post(&self, batch: &mut Batch) -> io::Result<()> {
        let mut refused = ptr::null_mut();
        // SAFETY: the requests point only into the batch, and are copied before this returns.
        // The adapter checks the addresses in them against their keys.
        succeeded(unsafe {
            sys::ibv_post_send(self.raw.as_ptr(), batch.requests.as_mut_ptr(), &mut refused)
        })
    }
}

impl Drop for QueuePair {
    fn drop(&mut self) {
        // SAFETY: alive, and dropped once.
        unsafe { sys::ibv_destroy_qp(self.raw.as_ptr()) };
    }
}

pub struct Write {
    pub source_offset: usize,
    pub length: u32,
    pub remote_address: u64,
    pub remote_key: u32,
}

/// A chain of writes that is built once and posted again and again. Only the last is signalled.
pub struct Batch {
    requests: Vec<sys::ibv_send_wr>,
    _segments: Vec<sys::ibv_sge>,
    _source: Arc<Region>,
}

// SAFETY: its pointers lead only into its own heap allocations.
unsafe impl Send for Batch {}

impl Batch {
    pub fn new(id: u64, source: &Arc<Region>, writes: &[Write]) -> Self {
        assert!(!writes.is_empty(), "a batch holds at least one write");
        let segment = |write: &Write| sys::ibv_sge {
            addr: source.address() + write.source_offset as u64,
            length: write.length,
            lkey: source.raw().lkey,
        };
        let mut segments: Vec<_> = writes.iter().map(segment).collect();
        let mut requests: Vec<sys::ibv_send_wr> = Vec::with_capacity(writes.len());
        for (index, write) in writes.iter().enumerate() {
            // SAFETY: all zeroes is a valid `ibv_send_wr`.
            let mut request: sys::ibv_send_wr = unsafe { mem::zeroed() };
            request.wr_id = id;
            request.opcode = sys::ibv_wr_opcode::IBV_WR_RDMA_WRITE;
            request.sg_list = segments.as_mut_ptr().wrapping_add(index);
            request.num_sge = 1;
            request.wr.rdma =
                sys::rdma_t { remote_addr: write.remote_address, rkey: write.remote_key };
            if index + 1 < writes.len() {
                request.next = requests.as_mut_ptr().wrapping_add(index + 1);
            } else {
                request.send_flags = sys::ibv_send_flags::IBV_SEND_SIGNALED.0;
            }
            requests.push(request);
        }
        Self { requests, _segments: segments, _source: source.clone() }
    }
}
