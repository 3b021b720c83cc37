"""Stop words: those that say how a text is put, and not what it is about."""

# The commonest, whose directions are taken out of vectors before they are grouped.
COMMONEST = """
我 你 伊 阮 咱 恁 𪜶 這 彼 的 是 有 無 袂 毋 會 真 誠 足 有夠 較 閣 嘛 就 攏
毋過 雖然 因為 若 矣 咧 甲 共 佇
""".split()  # noqa: SIM905

# None of these names a group.
STOP_WORDS = frozenset(
    COMMONEST
    + """
一 个 一个 一下 一寡 一點仔 淡薄仔 略仔 略略仔 小可 小可仔 傷 上 蓋 規 遮 遐 遮爾 遐爾
按呢 按怎 啥 啥物 佮 抑 抑是 猶 猶是 猶閣 也 亦 都 才 煞 隨 已經 欲 愛 著 予 對 到
來 去 起來 過 了 做 講 通 莫 免 未 敢 毋是 就是 但是 不過 所以 若是 總是 啦 啊 喔
呢 仔 爾 家己 人 之 所 將 在 不 很 他 她 它 我們 你們 他們 那 嗎 吧 和 與
""".split()  # noqa: SIM905
)
