import numpy as np
import pytest

from poj.features.quantised import QuantisedMatrix

DENSE = np.random.default_rng(0).standard_normal((1300, 16), np.float32)
DENSE[5] = 0
STEPS = np.abs(DENSE).max(axis=1, keepdims=True) / 127
KINDS = {
    "absmax": QuantisedMatrix.of(DENSE),
    "8 bits": QuantisedMatrix.keeping_lengths(DENSE),
    "4 bits": QuantisedMatrix.keeping_lengths(DENSE, bits=4),
    "floats": QuantisedMatrix(DENSE, np.ones(len(DENSE), np.float32)),
}
each_kind = pytest.mark.parametrize("matrix", KINDS.values(), ids=KINDS)


def test_absmax_is_never_over_half_a_step_out():
    assert (np.abs(KINDS["absmax"][:] - DENSE) <= STEPS * 0.501).all()


@pytest.mark.parametrize(("bits", "least_cosine"), [(8, 0.9999), (4, 0.98)])
def test_rows_keep_their_lengths_and_nearly_their_directions(bits, least_cosine):
    matrix = QuantisedMatrix.keeping_lengths(DENSE, bits)
    assert matrix.codes.nbytes == DENSE.size * bits // 8
    assert (len(matrix), matrix.dimensions) == DENSE.shape
    energies = (DENSE**2).sum(axis=1)
    assert np.allclose((matrix[:] ** 2).sum(axis=1), energies, rtol=1e-5)
    assert ((matrix[:] * DENSE).sum(axis=1) >= least_cosine * energies).all()


@each_kind
def test_look_up_sum_and_top_k_agree_with_the_widened_matrix(matrix):
    dense, random = matrix[:], np.random.default_rng(1)
    grid = random.integers(len(dense), size=(3, 4))
    assert np.array_equal(matrix[grid], dense[grid])

    sizes = np.array([2, 0, 700, 2, 1])
    rows = random.integers(len(dense), size=sizes.sum())
    weights = random.random(len(rows), np.float32)
    runs = np.split(dense[rows] * weights[:, None], sizes.cumsum()[:-1])
    assert np.allclose(matrix.sums(rows, weights, sizes), [run.sum(0) for run in runs], atol=1e-3)

    best, products = matrix.top_k(DENSE[1200], 5)
    assert best.tolist() == np.argsort(-(dense @ DENSE[1200]))[:5].tolist()
    assert np.allclose(products, dense[best] @ DENSE[1200], atol=1e-4)


@each_kind
def test_saving_and_loading_changes_nothing(matrix, tmp_path):
    files = tmp_path / "codes.npy", tmp_path / "scales.npy"
    matrix.save(*files)
    assert np.array_equal(QuantisedMatrix.load(*files)[:], matrix[:])


def test_matrices_of_both_widths_stack_without_loss():
    parts = [KINDS["4 bits"].select(np.array([7, 3])), KINDS["8 bits"]]
    assert np.array_equal(QuantisedMatrix.stacked(parts)[:], np.vstack([one[:] for one in parts]))
